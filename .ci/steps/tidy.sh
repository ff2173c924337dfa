# clang-tidy on every source file, and its slow static analyser once over the headers.
set -euo pipefail
source .ci/common.sh

install_packages clang-tidy-22 doctest-dev libstb-dev nlohmann-json3-dev libcairo2-dev libsdl2-dev libx11-dev pkg-config
configure release
tidy=(clang-tidy-22 --quiet --config-file=.clang-tidy --extra-arg=-w)
plain=(-std=c++23 -Iinclude -Iexamples -Itests -I"$builds/release/examples/samples")
analyser='clang-analyzer-core.*,clang-analyzer-cplusplus.*,clang-analyzer-deadcode.*'

folder=$(fresh tidy)

# Most of a file's time goes on the headers that it includes, so files are joined to share one reading of them.
joined=" $(sed -nE 's|^#include "(.*_test.cpp)"|tests/\1|p' tests/joined.cpp | xargs) $(files 'tests/files/*_test.cpp' | xargs) "

# together FILE...: prints a part of a unit, for files that could be one program.
together() {
    joined+="$* "
    printf "#include \"$root/%s\"\n" "$@"
}

# apart FILE...: the same for files whose own names may clash, less those that are joined already. All that they
# include comes first. Then each goes in a namespace, where any namespace that it reopens still sees the real one.
apart() {
    local file name rest=()
    for file; do [[ $joined == *" $file "* ]] || rest+=("$file"); done
    for file in "${rest[@]}"; do
        sed -nE 's/^#include ([<"][^>"]*.).*/\1/p' "$file" | while read -r name; do
            [[ ! -f ${file%/*}/${name//\"/} ]] || name=\"$root/${file%/*}/${name#\"}
            echo "#include $name"
        done
    done
    for file in "${rest[@]}"; do
        echo "namespace unit_${file//[^a-z0-9]/_} {"
        sed -nE 's/^namespace (\w+) \{$/namespace \1 { using namespace ::\1; }/p' "$file"
        together "$file"
        echo "}"
    done
}

{
    together tests/{,files/}joined.cpp tests/fuzz/{roads,levels,changes,screen,input,fuzzer}.cpp \
        $(files 'tests/portability/use_*.hpp')
    apart $(files ':(glob)tests/*_test.cpp' 'tests/fuzz/*.cpp' tests/{docs,packaging,portability,replay,vectors}/'*.cpp' \
        'examples/manual/*.cpp')
    together $(files 'tests/support/*.cpp')
    together $(files examples/{common,editor,racer,web}/'*.cpp' ':!examples/common/'{window_*,png_encoder.cpp,files/png_decoder.cpp}) \
        tests/bench/compilers/build.cpp
    apart $(files ':(glob)examples/*.cpp' examples/{maze,night,render,stages}/'*.cpp' ':!examples/render/plain' \
        examples/common/window_sdl2.cpp 'tests/bench/*.cpp')
    apart examples/engines/sdl2.cpp tests/engines/main.cpp # last, for X11's macros
} >"$folder/most.cpp"
together tests/main.cpp examples/common/{window_none,png_encoder,files/png_decoder}.cpp \
    examples/render/plain/level.cpp >"$folder/rest.cpp"
for name in most rest; do
    spawn "$name" "${tidy[@]}" --checks=-readability-duplicate-include "$folder/$name.cpp" -- "${plain[@]}" \
        $(pkg-config --cflags cairo sdl2) -DPSEUDO3D_COMPILER='""' -DPSEUDO3D_INCLUDE_DIR='""' -DPSEUDO3D_ROOT='""'
done

# The analyser starts only from functions in the main file. It reaches the templates through their uses.
analyse=(-xc++ "${plain[@]}" -Itests/portability -Xclang -analyzer-config -Xclang max-nodes=6000)
cat $(files 'tests/portability/use_*.hpp') >"$folder/uses.cpp"
spawn uses "${tidy[@]}" --checks="-*,$analyser" "$folder/uses.cpp" -- "${analyse[@]}"
# So the headers are pasted into one file, each after those that it includes.
for file in $(files 'include/*.hpp'); do
    for included in "${file##*/}" $(sed -nE 's/^#include "(.*)".*/\1/p' "$file"); do
        echo "$(realpath --relative-to=. "${file%/*}/$included") $file"
    done
done | tsort | while read -r file; do
    echo "#line 1 \"$file\""
    sed 's/^#include ".*//' "$file"
done >"$folder/headers.cpp"
spawn headers "${tidy[@]}" --checks="-*,$analyser" "$folder/headers.cpp" -- "${analyse[@]}"

for file in $(files '*.cpp'); do
    [[ $joined != *" $file "* ]] || continue
    if grep -qF "\"$root/$file\"" "$builds/release/compile_commands.json"; then
        spawn "$file" "${tidy[@]}" -p "$builds/release" "$file"
    elif [[ $file == */engines/* ]]; then
        echo "skipped $file: its engine is not installed"
    else
        spawn "$file" "${tidy[@]}" "$file" -- "${plain[@]}"
    fi
done
gather
