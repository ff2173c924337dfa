#!/usr/bin/env bash
# Compiles the headers as other code bases would: tests/portability/check.sh [NAME...]. All headers by default.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/../../.ci/common.sh"
here=$root/tests/portability

(($#)) || set -- $(basename -s .hpp "$root"/include/pseudo3d/*.hpp)
headers=("$@")
for name; do
    [[ -f $here/use_$name.hpp ]] ||
        fail "$name.hpp needs tests/portability/use_$name.hpp, to instantiate its templates: see use_shapes.hpp."
done

install_packages g++ g++-11 clang-14 clang-19 g++-mingw-w64-x86-64-posix g++-aarch64-linux-gnu \
    lld-19 wasi-libc libc++-19-dev-wasm32 libclang-rt-19-dev-wasm32 doctest-dev libstb-dev nlohmann-json3-dev ninja-build
wasi=$(wasi_target clang++-19)
newest=
if has micromamba; then
    install_from_conda conda-gcc gxx_linux-64
    newest=x86_64-conda-linux-gnu-g++
    PATH=$PATH:$builds/conda-gcc/bin
    echo "The newest GCC is $("$newest" -dumpfullversion)" >&2
else
    echo "SKIPPED the newest GCC: installing it takes micromamba" >&2
fi
work=$(fresh portability)
flags=(-std=c++20 -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror -I"$root/include" -I"$here" -isystem "$work/json")
mkdir "$work/json" && ln -s /usr/include/nlohmann "$work/json" # a cross compiler must see nothing else of that folder
printf '#include "use_%s.hpp"\n' "${headers[@]}" >"$work/uses.hpp"
# Two headers' names may clash in one order only.
printf '#include <pseudo3d/%s.hpp>\n' race/recording "${headers[@]}" | tac >"$work/reversed.hpp"

# The standard headers come before the macros, because libstdc++ undefines min and max when it is first included.
{
    printf '#ifdef _WIN32\n#include <windows.h>\n#endif\n'
    grep -rhE '^#include <([a-z_]+|nlohmann/.*)>' "$root/include" "$here"/*.hpp | sort -u
    printf '#include "%s"\n' host_macros.hpp uses.hpp
    sed -nE 's/^#define (\w+).*/#ifndef \1\n#error "the macro \1 was undefined"\n#endif/p' "$here/host_macros.hpp"
    echo 'const char* first_failed_use() {'
    for name; do echo "    if (!portability::use_$name()) return \"$name\";"; done
    echo '    return nullptr;'
    echo '}'
} >"$work/after_macros.cpp"

# alone NAME COMPILER
alone() {
    printf '#include <pseudo3d/%s.hpp>\n#include "use_%s.hpp"\n' "$1" "$1" | "$2" "${flags[@]}" -fsyntax-only -xc++ -
}

# two_units PROGRAM COMPILER [OPTION...]: every header in one translation unit, and for Debian's GCC in the other too.
two_units() {
    local again=()
    [[ $2 != g++ ]] || again=(-include "$work/reversed.hpp")
    "${@:2}" "${flags[@]}" -c "$work/after_macros.cpp" -o "$work/$1.o"
    "${@:2}" "${flags[@]}" -c "${again[@]}" "$here/main.cpp" -o "$work/$1.main.o"
}

# for_windows COMPILER: lld links, because GNU ld takes 20 s over the many sections of unoptimised Windows code.
for_windows() {
    two_units windows "$1" -Wa,-mbig-obj
    clang++-19 --target=x86_64-w64-mingw32 -fuse-ld=lld -L"$(dirname "$("$1" -print-libgcc-file-name)")" \
        "$work"/windows{.main,}.o -o "$work/windows.exe"
}

# run PROGRAM COMPILER [OPTION...]
run() {
    two_units "$@"
    "${@:2}" "$work/$1"{.main,}.o -o "$work/$1"
    "$work/$1"
    local message
    if message=$(ulimit -c 0 && "$work/$1" bad-track 2>&1); then fail "A bad track was accepted."; fi
    [[ $message == *"section 0: curve is NaN"* ]] || fail "A bad track gave no readable message: $message"
}

# one_error COMPILER
one_error() {
    local errors
    errors=$("$1" -std=c++17 -fsyntax-only -xc++ "$root/include/pseudo3d/road.hpp" 2>&1 | grep 'error:' || true)
    [[ $errors == *"needs C++20"* && $errors != *$'\n'* ]] || fail "Expected one error about C++20, got: $errors"
}

# sees_packages COMPILER: conda's compiler does not search /usr/include, where the README's commands put their packages.
sees_packages() {
    CMAKE_GENERATOR=Ninja configure portability/packages -DCMAKE_CXX_COMPILER="$1" -DCMAKE_CXX_FLAGS_RELEASE=
    ninja -C "$work/packages" -j 1 "$root/tests/main.cpp^" "$root/examples/common/png_encoder.cpp^"
}

# Other steps build with Debian's GCC and clang 19 optimised and with exceptions, so here those go without.
game=(-ffast-math -fno-exceptions -fno-rtti)
if [[ $newest ]]; then
    spawn "$newest: all headers, optimised" run newest "$newest" -O2 -ffast-math
    spawn "$newest: finds stb and doctest" sees_packages "$newest"
fi
for compiler in g++ clang++-19; do
    spawn "$compiler: all headers, ${game[*]}" run "$compiler" "$compiler" "${game[@]}"
done
spawn "MinGW: after windows.h" for_windows x86_64-w64-mingw32-g++-posix
for compiler in g++-11 clang++-14 aarch64-linux-gnu-g++; do
    spawn "$compiler: all headers" "$compiler" "${flags[@]}" -fsyntax-only "$work/after_macros.cpp"
done
spawn "WebAssembly" clang++-19 --target="$wasi" -fno-exceptions "${flags[@]}" -fsyntax-only "$work/after_macros.cpp"
for compiler in g++-11 clang++-14 clang++-19 g++ $newest; do
    spawn "$compiler: one error before C++20" one_error "$compiler"
done
# The newest standard library is the likeliest to show a missing #include.
for name; do spawn "${newest:-g++}: $name.hpp alone" alone "$name" "${newest:-g++}"; done
gather
