# One recording gives the same race, bit for bit, with GCC, with clang and as WebAssembly.
set -euo pipefail
source .ci/common.sh

install_packages clang-22 lld-22 wasi-libc libc++-22-dev-wasm32 libclang-rt-22-dev-wasm32
need_node
work=$(fresh replay)

# play NAME RUNNER COMPILER [OPTION...]: writes the digests of one build to $work/NAME.txt.
play() {
    "${@:3}" -std=c++23 -Iinclude -Wall -Wextra -Werror tests/replay/main.cpp -o "$work/$1"
    "$2" "$work/$1" >"$work/$1.txt"
}

spawn GCC play gcc env g++ -O2
spawn clang play clang env clang++-22 -O0
spawn WebAssembly play wasm run_wasm clang++-22 -O1 $(wasi_flags clang++-22) -fno-exceptions \
    -Wl,--stack-first,-z,stack-size=1048576
gather

for other in clang wasm; do
    diff "$work/gcc.txt" "$work/$other.txt" >"$work/difference" ||
        fail "$other gives another race than GCC, from this level and second on: $(sed -n 2p "$work/difference")"
done
echo "$(wc -l <"$work/gcc.txt") seconds of racing are the same in every build"
