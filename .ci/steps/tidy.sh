# clang-tidy on every source file, and its slow static analyser once over the headers.
set -euo pipefail
source .ci/common.sh

install_packages clang-tidy-19 doctest-dev libstb-dev libcairo2-dev libsdl2-dev pkg-config
configure release
tidy=(clang-tidy-19 --quiet --config-file=.clang-tidy --extra-arg=-w)
plain=(-std=c++20 -Iinclude -Iexamples -Itests)
analyser='clang-analyzer-core.*,clang-analyzer-cplusplus.*,clang-analyzer-deadcode.*'

# The analyser starts only from functions in the main file. It reaches the templates through their uses.
for file in $(files 'include/*.hpp' 'tests/portability/use_*.hpp'); do
    only=$([[ $file != include/* ]] || echo '-*,') # the other checks see the library through every source file
    spawn "$file" "${tidy[@]}" --checks="$only$analyser" "$file" -- -xc++ "${plain[@]}" \
        -Xclang -analyzer-config -Xclang max-nodes=20000
done

# together NAME FILE...: most of a file's time goes on the headers, so these share one reading of them.
together() {
    local unit=$folder/$1.cpp file count=0
    {
        grep -h '^#include' "${@:2}" | sort -u
        for file in "${@:2}"; do printf 'namespace unit_%d {\n#include "%s"\n}\n' $((count += 1)) "$root/$file"; done
    } >"$unit"
    spawn "${*:2}" "${tidy[@]}" --checks=-readability-duplicate-include "$unit" -- "${plain[@]}" -I"$(dirname "$2")" \
        $(pkg-config --cflags cairo)
}

folder=$(fresh tidy)
suites=($(files ':(glob)tests/*_test.cpp'))
benchmarks=($(files ':(glob)tests/bench/*.cpp' ':!tests/bench/compile_time.cpp'))
together suites "${suites[@]}"
together benchmarks "${benchmarks[@]}"

for file in $(files '*.cpp'); do
    [[ " ${suites[*]} ${benchmarks[*]} " != *" $file "* ]] || continue
    if grep -qF "\"$root/$file\"" "$builds/release/compile_commands.json"; then
        spawn "$file" "${tidy[@]}" -p "$builds/release" "$file"
    elif [[ $file == */engines/* ]]; then
        echo "skipped $file: its engine is not installed"
    else
        spawn "$file" "${tidy[@]}" "$file" -- "${plain[@]}"
    fi
done
gather
