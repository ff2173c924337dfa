# Each version of the canvas's vector operations is right and draws the same pixels, and the canvas suite passes on
# 32-bit x87, whose floats have extra precision.
set -euo pipefail
source .ci/common.sh

install_packages g++-aarch64-linux-gnu g++-i686-linux-gnu qemu-user doctest-dev \
    clang-22 lld-22 wasi-libc libc++-22-dev-wasm32 libclang-rt-22-dev-wasm32
need_node
work=$(fresh vectors)
flags=(-std=c++23 -Iinclude -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror)
wasm=(clang++-22 $(wasi_flags clang++-22) -fno-exceptions -Wl,--stack-first,-z,stack-size=1048576)

# draw NAME VERSION RUNNER COMPILER [OPTION...]: writes the digests of one build to $work/NAME.txt.
# Fused multiply-add is off: on Arm it changes the last bit of a coordinate, and so now and then a pixel.
draw() {
    "${@:4}" "${flags[@]}" -O1 -ffp-contract=off tests/vectors/main.cpp -o "$work/$1"
    "$3" "$work/$1" >"$work/$1.out"
    [[ $(head -n 1 "$work/$1.out") == "$2" ]] || fail "Expected the $2 version, got $(head -n 1 "$work/$1.out")."
    tail -n +2 "$work/$1.out" >"$work/$1.txt"
}

old_processor() { qemu-x86_64 -cpu Nehalem "$1"; }
new_processor() { qemu-x86_64 -cpu max "$1"; }

x87() {
    # The host's /usr/include must not come before the cross compiler's own headers.
    local compiler=(i686-linux-gnu-g++ -mfpmath=387 "${flags[@]}" -idirafter /usr/include)
    "${compiler[@]}" -c tests/main.cpp -o "$work/doctest.o"
    "${compiler[@]}" -O2 -static "$work/doctest.o" tests/canvas_test.cpp tests/support/allocations.cpp -o "$work/x87"
    "$work/x87" --test-suite=canvas
}

spawn "x87: the canvas suite" x87
spawn "SSE2, on a processor with no AVX2" draw sse2 SSE2 old_processor g++
spawn AVX2 draw avx2 AVX2 new_processor g++
spawn "AVX2, with clang" draw avx2_clang AVX2 new_processor clang++-22
spawn "SSE2, as MSVC announces it" draw msvc SSE2 env g++ -include tests/vectors/as_msvc.hpp
spawn plain draw plain plain env g++ -DPSEUDO3D_NO_SIMD
spawn NEON draw neon NEON qemu-aarch64 aarch64-linux-gnu-g++ -static
spawn "WebAssembly SIMD" draw wasm_simd SIMD128 run_wasm "${wasm[@]}" -msimd128
spawn "WebAssembly, plain" draw wasm plain run_wasm "${wasm[@]}"
gather

for digests in "$work"/*.txt; do
    diff "$work/plain.txt" "$digests" >"$work/difference" ||
        fail "$(basename "$digests" .txt) draws other pixels than the plain version:"$'\n'"$(head "$work/difference")"
done
echo "$(wc -l <"$work/plain.txt") scenes are the same in every version"
