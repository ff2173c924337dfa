#!/usr/bin/env bash
# Builds the benchmarks at plain -O2 and runs them: tests/bench/run.sh [NAME...]. Runs all by default.
# CXX picks the compiler. The name `wasm` runs `painters` as WebAssembly under node, with and without SIMD.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/../../.ci/common.sh"

if [[ ${CXX:-} ]]; then # CMake keeps the first compiler that a folder is given
    builds=$builds/bench-${CXX//[^[:alnum:]+.-]/_}
    bin=$builds/release/bin
fi

choices=$(for file in "$root"/tests/bench/*.cpp; do basename "$file" .cpp; done && echo wasm)
(($#)) || set -- $choices
native=()
for name; do
    grep -qxF -- "$name" <<<"$choices" || fail "There is no benchmark named '$name'. Choose from: ${choices//$'\n'/ }"
    [[ $name == wasm ]] || native+=("bench_$name")
done

run_wasm() {
    [[ ${WASM_CXX:-} ]] || install_packages clang-19 lld-19 wasi-libc libc++-19-dev-wasm32 libclang-rt-19-dev-wasm32 ||
        fail "wasm: set WASM_CXX to a clang++ that can build for wasm32-wasi"
    has node || install_packages nodejs
    configure wasm -S "$root/tests/bench/wasm" -DCMAKE_SYSTEM_NAME=Generic -DCMAKE_CXX_COMPILER="${WASM_CXX:-clang++-19}" \
        -DCMAKE_CXX_COMPILER_TARGET=wasm32-wasi -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY
    compile wasm simd scalar
    for kind in simd scalar; do
        echo "-- $kind"
        # A frame is too short for node to have swapped its quickly compiled code for the optimised. And node
        # can crash in its fast calls to WASI.
        node --no-warnings --no-liftoff --no-turbo-fast-api-calls "$root/tests/bench/wasm/run.mjs" "$builds/wasm/$kind.wasm"
    done
}

if ((${#native[@]})); then
    need stb
    install_packages libcairo2-dev pkg-config || true # without apt they may be there all the same
    build "${native[@]}" || fail "Could not build the benchmarks. They need Cairo and pkg-config."
fi
for name; do
    echo "== $name"
    if [[ $name == wasm ]]; then run_wasm; else "$bin/bench_$name"; fi
done
