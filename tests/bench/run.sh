#!/usr/bin/env bash
# Builds the benchmarks at plain -O2 and runs them: tests/bench/run.sh [NAME...]. Runs all by default.
# CXX picks the compiler. The name `wasm` runs `painters` as WebAssembly under node, with and without SIMD.
# The name `compilers` races the canvas under several compilers and options.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/../../.ci/common.sh"

if [[ ${CXX:-} ]]; then # CMake keeps the first compiler that a folder is given
    builds=$builds/bench-${CXX//[^[:alnum:]+.-]/_}
    bin=$builds/release/bin
fi

choices=$(for file in "$root"/tests/bench/*.cpp; do basename "$file" .cpp; done && echo compilers && echo wasm)
(($#)) || set -- $choices
native=()
for name; do
    grep -qxF -- "$name" <<<"$choices" || fail "There is no benchmark named '$name'. Choose from: ${choices//$'\n'/ }"
    [[ $name == compilers || $name == wasm ]] || native+=("bench_$name")
done

run_wasm() {
    need_node
    configure_wasi wasm "$root/tests/bench/wasm"
    compile wasm simd scalar
    for kind in simd scalar; do
        echo "-- $kind"
        # A frame is too short for node to have swapped its quickly compiled code for the optimised.
        node --no-warnings --no-liftoff "$root/tests/bench/wasm/run.mjs" "$builds/wasm/$kind.wasm"
    done
}

# build_canvas LABEL COMPILER OPTION...: the canvas as a library in $folder that shares no code with the others.
build_canvas() {
    spawn "$1" "${@:2}" -std=c++20 -I"$root/include" -shared -fPIC -fvisibility=hidden -Wl,-Bsymbolic -static-libstdc++ \
        "$root/tests/bench/compilers/build.cpp" -o "$folder/$1.so"
}

run_compilers() {
    local compiler name options folder
    install_packages clang-22
    folder=$(fresh compilers)
    for compiler in g++ clang++-22; do
        [[ $compiler == *clang* ]] && name=clang || name=GCC
        name+=" $("$compiler" -dumpversion | cut -d . -f 1)"
        for options in -O2 -O3 -Os "-O2 -fno-tree-vectorize"; do build_canvas "$name $options" "$compiler" $options; done
    done
    build_canvas "MSVC's branches, GCC -O2 -fno-tree-vectorize" g++ -O2 -fno-tree-vectorize \
        -include "$root/tests/vectors/as_msvc.hpp"
    build_canvas "no SIMD, GCC -O2 -fno-tree-vectorize" g++ -O2 -fno-tree-vectorize -DPSEUDO3D_NO_SIMD
    spawn driver g++ -std=c++23 -O2 -I"$root/include" -I"$root/examples" "$root/tests/bench/compilers/main.cpp" \
        "$root"/examples/common/{art,backdrop,car,car_model,demo,roadside,sketch,text}.cpp -ldl -o "$folder/race"
    gather
    "$folder/race" "$folder"/*.so
}

if ((${#native[@]})); then
    need stb
    need json
    install_packages libcairo2-dev pkg-config || true # without apt they may be there all the same
    build "${native[@]}" || fail "Could not build the benchmarks. They need Cairo and pkg-config."
fi
for name; do
    echo "== $name"
    case $name in
    compilers) run_compilers ;;
    wasm) run_wasm ;;
    *) "$bin/bench_$name" ;;
    esac
done
