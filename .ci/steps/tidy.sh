# clang-tidy on every source file, and its slow static analyser once over the headers.
set -euo pipefail
source .ci/common.sh

install_packages clang-tidy-19 doctest-dev libstb-dev libcairo2-dev libsdl2-dev pkg-config
configure release
tidy=(clang-tidy-19 --quiet --config-file=.clang-tidy --extra-arg=-w)
plain=(-std=c++20 -Iinclude -Iexamples -Itests)
analyser='clang-analyzer-core.*,clang-analyzer-cplusplus.*,clang-analyzer-deadcode.*'

folder=$(fresh tidy)

# Most of a file's time goes on the headers that it includes, so files are joined to share one reading of them.
joined=" "

# join NAME FILE...: for files that could be one program.
join() {
    printf "#include \"$root/%s\"\n" "${@:2}" >"$folder/$1.cpp"
    lint_joined "$@"
}

# join_apart NAME FILE...: for files whose own names may clash.
join_apart() {
    local file count=0
    {
        grep -h '^#include' "${@:2}" | sort -u
        for file in "${@:2}"; do printf 'namespace unit_%d {\n#include "%s"\n}\n' $((count += 1)) "$root/$file"; done
    } >"$folder/$1.cpp"
    lint_joined "$@"
}

lint_joined() {
    joined+="${*:2} "
    spawn "$1" "${tidy[@]}" --checks=-readability-duplicate-include "$folder/$1.cpp" -- "${plain[@]}" \
        $(dirname "${@:2}" | sed 's/^/-I/') $(pkg-config --cflags cairo)
}

in_joined=$(sed -nE 's|^#include "(.*_test.cpp)"|tests/\1|p' tests/joined.cpp)
joined+="tests/joined.cpp $(xargs <<<"$in_joined") "
spawn tests/joined.cpp "${tidy[@]}" --checks=-readability-duplicate-include tests/joined.cpp -- "${plain[@]}"
join_apart suites $(files ':(glob)tests/*_test.cpp' | grep -vxF "$in_joined")
join_apart benchmarks $(files ':(glob)tests/bench/*.cpp' ':!tests/bench/compile_time.cpp')
join_apart examples $(files ':(glob)examples/*.cpp') examples/stages/main.cpp
join_apart programs tests/docs/night_race.cpp tests/fuzz/limits.cpp tests/packaging/consumer/main.cpp tests/vectors/main.cpp
join fuzzer tests/fuzz/{race,roads,screen,input,fuzzer}.cpp
join common $(files 'examples/common/*.cpp' ':!examples/common/window_sdl2.cpp')
join racer $(files 'examples/racer/*.cpp' 'examples/web/*.cpp')
join maze $(files 'examples/maze/*.cpp')

# The analyser starts only from functions in the main file. It reaches the templates through their uses.
analyse=(-xc++ "${plain[@]}" -Itests/portability -Xclang -analyzer-config -Xclang max-nodes=20000)
cat $(files 'tests/portability/use_*.hpp') >"$folder/uses.cpp"
spawn uses "${tidy[@]}" --checks="$analyser,-readability-duplicate-include,-misc-definitions-in-headers" \
    "$folder/uses.cpp" -- "${analyse[@]}"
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
