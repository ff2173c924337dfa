# The stated limits and lopsided inputs, in 1 GB; and every bad number under -ffast-math, with clang.
# Only a long run, with PSEUDO3D_FUZZ_SECONDS set, adds GCC, and the targets `view` and `files`.
set -euo pipefail
source .ci/common.sh
source tests/fuzz/build.sh

install_packages clang-22 nlohmann-json3-dev
compilers=(clang++-22 ${PSEUDO3D_FUZZ_SECONDS:+g++})
[[ ${PSEUDO3D_FUZZ_SECONDS:-} ]] || targets=(road race maze calls)
folder=$(fresh limits)

limits() {
    clang++-22 -std=c++23 -O1 -Iinclude -Wall -Wextra -Werror tests/fuzz/{limits,input}.cpp -o "$folder/limits"
    ulimit -v 1048576 -t 30 # it takes a few seconds; what it guards against takes minutes
    "$folder/limits"
}

spawn "limits in 1 GB" limits
for compiler in "${compilers[@]}"; do
    mkdir "$folder/$compiler"
    compile_targets "$folder/$compiler" "$compiler" -O1 -ffast-math
done
gather
for compiler in "${compilers[@]}"; do
    for target in "${targets[@]}"; do
        spawn "$compiler -ffast-math: $target" sweep "$folder/$compiler" "$target" "$compiler" -ffast-math
    done
done
gather
