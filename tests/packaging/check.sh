#!/usr/bin/env bash
# Builds a user's project outside the checkout in each way that docs/installing.md describes, and renders with it.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/../../.ci/common.sh"

install_packages meson ninja-build pkg-config git doctest-dev libstb-dev libglfw3-dev libgl-dev
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export CMAKE_GENERATOR=Ninja
version=$(sed -nE 's/.* version = "(.*)";/\1/p' "$root/include/pseudo3d/road.hpp")

# same WHAT ACTUAL EXPECTED
same() { [[ $2 == "$3" ]] || fail "$1 is '$2', not '$3'"; }

# make_repository FOLDER
make_repository() {
    git -C "$1" init --quiet --initial-branch=main
    git -C "$1" add .
    git -C "$1" -c user.name=test -c user.email=test@example.com commit --quiet --message=Files
}

# Hides the installed headers and packages from CMake, as on a machine that has none.
bare=(-DCMAKE_FIND_ROOT_PATH="$work/nothing" -DCMAKE_FIND_ROOT_PATH_MODE_{INCLUDE,LIBRARY,PACKAGE}=ONLY
    -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON)

install_with_cmake() {
    GIT_ALLOW_PROTOCOL=none cmake -S library -B cmake-install "${bare[@]}"
    cmake --install cmake-install --prefix "$work/before the move"
    mv "before the move" cmake-prefix
    diff -r library/include cmake-prefix/include
    if ctest --test-dir cmake-install; then fail "CTest passes with no doctest."; fi
}

install_with_meson() {
    meson setup meson-install library --fatal-meson-warnings --prefix "$work/meson-prefix"
    meson install -C meson-install --no-rebuild
    diff -r library/include meson-prefix/include
}

versions_agree() {
    same "CMake's version" "$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' cmake-install/CMakeCache.txt)" "$version"
    for prefix in cmake-prefix meson-prefix; do
        same "The version in $prefix" "$(pkg-config --modversion "$prefix/share/pkgconfig/pseudo3d.pc")" "$version"
    done
    same "The changelog's newest heading" "$(grep -m1 '^## ' library/docs/changelog.md)" "## $version"
}

# enter NAME: moves into a new copy of the user's project.
enter() { cp -r "$root/tests/packaging/consumer" "$1" && cd "$1"; }

renders() { same "The game's output" "$("$1")" "$version"; }

# The library must have added no source file and no warning flag. Meson adds -Winvalid-pch to every project.
builds_only_the_game() {
    same "The number of compiled files" "$(grep -c '"file":' out/compile_commands.json)" 1
    if sed 's/-Winvalid-pch//' out/compile_commands.json | grep -e ' -W'; then fail "A warning flag leaked."; fi
    ninja -C out
    renders out/game
}

# with_cmake WAY [CMAKE OPTION...]
with_cmake() {
    enter "$1"
    [[ $1 != add_subdirectory ]] || cp -r ../library pseudo3d
    cmake -B out -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -DWAY="$1" "${@:2}"
    builds_only_the_game
    same "The number of tests" "$(ctest --test-dir out -N | sed -n 's/^Total Tests: //p')" 0
    cmake --install out --prefix "$PWD/installed"
    [[ ! -e installed ]] || fail "The library installed itself with the game."
}

with_meson_installed() {
    enter meson-installed
    PKG_CONFIG_PATH=$work/meson-prefix/share/pkgconfig meson setup out
    grep -F "$work/meson-prefix/include" out/compile_commands.json
    builds_only_the_game
}

with_meson_subproject() {
    enter meson-subproject
    mkdir subprojects
    cp -r ../library subprojects/pseudo3d
    meson setup out --force-fallback-for=pseudo3d
    builds_only_the_game
    same "The list of tests" "$(meson introspect out --tests)" '[]'
    same "The list of installed files" "$(meson introspect out --installed)" '{}'
}

with_pkg_config() {
    enter pkg-config
    c++ -std=c++20 $(PKG_CONFIG_PATH=$work/cmake-prefix/share/pkgconfig pkg-config --cflags pseudo3d) main.cpp -o game
    renders ./game
}

with_one_copied_header() {
    mkdir -p copied/pseudo3d
    cd copied
    cp ../library/include/pseudo3d/road.hpp pseudo3d
    c++ -std=c++20 -I. ../library/examples/drop_in.cpp -o drop_in
    ./drop_in
}

# Local repositories, laid out as the real ones are, stand in for those on the network.
fetching_doctest_and_stb() {
    mkdir -p doctest/doctest stb
    cp /usr/include/doctest/doctest.h doctest/doctest
    cp /usr/include/stb/stb_image_write.h stb
    local name options=()
    for name in doctest stb; do
        make_repository $name
        options+=(-DPSEUDO3D_FETCH_${name^^}=ON -DPSEUDO3D_${name^^}_REPOSITORY="file://$work/$name"
            -DPSEUDO3D_${name^^}_COMMIT="$(git -C $name rev-parse HEAD)")
    done
    cmake -S library -B fetched "${bare[@]}" "${options[@]}" -DCMAKE_BUILD_TYPE=None \
        -DPSEUDO3D_TEST_FILES=road_threads_test.cpp
    ninja -C fetched -j1 pseudo3d_tests examples/CMakeFiles/example_common.dir/common/png_encoder.cpp.o
    ninja -C fetched -t deps >fetched/headers.txt
    grep -F _deps/doctest-include/doctest/doctest.h fetched/headers.txt
    grep -F _deps/stb-include/stb_image_write.h fetched/headers.txt
    ctest --test-dir fetched
}

# refuses TEXT COMMAND...: the command must fail, and print TEXT.
refuses() {
    local output
    if output=$("${@:2}" 2>&1); then fail "Succeeded: ${*:2}"; fi
    [[ $output == *"$1"* ]] || fail "Expected '$1' from ${*:2}, got: $output"
}

# put FILE [LINE...]
put() { mkdir -p "$(dirname "$1")" && printf '%s\n' "${@:2}" >"$1"; }

# put_package PREFIX NAME VERSION: a CMake package that provides nothing.
put_package() {
    put "$1/lib/cmake/$2/$2Config.cmake"
    put "$1/lib/cmake/$2/$2ConfigVersion.cmake" "set(PACKAGE_VERSION $3)" \
        "if(PACKAGE_FIND_VERSION_MAJOR EQUAL ${3%%.*} AND NOT PACKAGE_FIND_VERSION VERSION_GREATER $3)" \
        "set(PACKAGE_VERSION_COMPATIBLE ON)" "endif()"
}

# configure_with_only PREFIX: CMake sees nothing but that prefix, in which stb lies as vcpkg and Conan leave it.
configure_with_only() {
    mkdir -p "$1/include"
    cp /usr/include/stb/stb_image_write.h "$1/include"
    cmake -S library -B "$1/out" "${bare[@]}" -DCMAKE_FIND_ROOT_PATH="$work/$1" -DCMAKE_PREFIX_PATH=/ \
        -DCMAKE_CXX_COMPILER="$(command -v c++)" # or that prefix could give an older one
}

absent_packages_are_named() {
    refuses "Cannot build render: stb was not found" ninja -C cmake-install render
    refuses "Cannot build sfml: stb was not found" ninja -C cmake-install sfml
    refuses "Cannot build pseudo3d_tests: doctest was not found" ninja -C cmake-install pseudo3d_tests
    configure_with_only absent
    local name
    for name in $(awk '/^[a-z]/ { print $1 }' library/examples/engines/packages.txt); do
        refuses "was not found. Install it" ninja -C absent/out "$name"
    done
    ninja -C absent/out -n render
}

unusable_engines_say_why() {
    put_package unusable SDL2 2.0.10
    put_package unusable SDL3 3.2.0
    put_package unusable SFML 2.4.2
    put_package unusable glfw3 3.3.8
    put unusable/include/raylib.h '#define RAYLIB_VERSION  "5.0"'
    configure_with_only unusable
    refuses "SDL2Config.cmake is version 2.0.10" ninja -C unusable/out sdl2
    refuses "does not provide SDL3::SDL3" ninja -C unusable/out sdl3
    refuses "SFMLConfig.cmake is version 2.4.2" ninja -C unusable/out sfml
    refuses "does not provide glfw" ninja -C unusable/out opengl
    refuses "it needs raylib 5.5 or later" ninja -C unusable/out raylib
}

# run_with PREFIX NAME
run_with() { PSEUDO3D_BUILD_DIR=$work/$1/out CMAKE_PREFIX_PATH=$work/$1 library/examples/run.sh "$2"; }

run_sh_says_why() {
    put halves/include/raylib.h '#define RAYLIB_VERSION  "6.0"'
    put halves/include/imgui.h '#define IMGUI_VERSION "1.92.0"'
    mkdir halves/lib
    ar rc halves/lib/libimgui.a
    refuses "has raylib.h, but not rlgl.h" run_with halves raylib
    refuses "Dear ImGui 1.92 in $work/halves/include has no GLFW and OpenGL 3 back ends" run_with halves imgui
}

meson_says_why() {
    put old/sfml-graphics.pc "Name: SFML" "Description: too old" "Version: 2.4.2"
    mkdir old/include
    cp /usr/include/stb/stb_image_write.h old/include
    CPPFLAGS="-isystem $work/old/include" PKG_CONFIG_LIBDIR=$work/old \
        meson setup old/out library -Dwarning_level=0 | tee old/said.txt
    refuses "it needs SFML >=2.5, but found version 2.4.2" ninja -C old/out sfml
    refuses "Cannot build raylib: raylib was not found" ninja -C old/out raylib
    grep -F 'Has header "stb_image_write.h" : YES' old/said.txt
    same "The warnings at warning_level 0" "$(warnings_in old/out)" ""
    same "The default warnings" "$(warnings_in meson-install)" "-Wall -Wconversion -Wextra -Wpedantic -Wshadow"
}

# warnings_in FOLDER: those that Meson gives to drop_in.cpp, less two that older versions of it add by themselves.
warnings_in() {
    grep '"command".*drop_in.cpp' "$1/compile_commands.json" | grep -oE ' -W[a-z-]+' |
        grep -vE 'invalid-pch|non-virtual-dtor' | sort | xargs
}

mkdir library
files | tar -C "$root" -cT - | tar -C library -x
make_repository library

spawn "installing with CMake, with no package or network" install_with_cmake
spawn "installing with Meson" install_with_meson
gather

spawn "fetching doctest and stb" fetching_doctest_and_stb
spawn "absent packages are named" absent_packages_are_named
spawn "unusable engines say why" unusable_engines_say_why
spawn "examples/run.sh says why" run_sh_says_why
spawn "Meson says why, finds stb with no folder, and follows warning_level" meson_says_why
spawn "version $version everywhere" versions_agree
spawn "add_subdirectory" with_cmake add_subdirectory
spawn "FetchContent" with_cmake FetchContent -DURL="file://$work/library"
spawn "find_package, from a moved prefix" \
    with_cmake find_package -DCMAKE_PREFIX_PATH="$work/cmake-prefix" -DVERSION="$version"
spawn "pkg-config, from a moved prefix" with_pkg_config
spawn "Meson, installed" with_meson_installed
spawn "Meson, as a subproject" with_meson_subproject
spawn "road.hpp copied alone" with_one_copied_header
gather
