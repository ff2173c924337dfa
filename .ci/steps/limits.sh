# The stated limits and lopsided inputs, in 1 GB; and every bad number under -ffast-math, with GCC and with clang.
set -euo pipefail
source .ci/common.sh
source tests/fuzz/build.sh

install_packages g++ clang-19 nlohmann-json3-dev
folder=$(fresh limits)

limits() {
    clang++-19 -std=c++20 -O1 -Iinclude -Wall -Wextra -Werror tests/fuzz/{limits,input}.cpp -o "$folder/limits"
    ulimit -v 1048576 -t 30 # it takes a few seconds; what it guards against takes minutes
    "$folder/limits"
}

# GCC takes minutes over the View and the readers, so it gets those only in a long run.
all=("${targets[@]}")
choose_targets() {
    targets=("${all[@]}")
    [[ $1 != g++ || ${PSEUDO3D_FUZZ_SECONDS:-} ]] || targets=(road race maze calls)
}

spawn "limits in 1 GB" limits
for compiler in g++ clang++-19; do
    choose_targets $compiler
    mkdir "$folder/$compiler"
    compile_targets "$folder/$compiler" "$compiler" -O1 -ffast-math
done
gather
for compiler in g++ clang++-19; do
    choose_targets $compiler
    for target in "${targets[@]}"; do
        spawn "$compiler -ffast-math: $target" sweep "$folder/$compiler" "$target" "$compiler" -ffast-math
    done
done
gather
