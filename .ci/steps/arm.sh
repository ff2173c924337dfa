# The road and canvas suites on 64-bit Arm, under emulation. Optimised, as only then are multiply and add fused.
set -euo pipefail
source .ci/common.sh

install_packages g++-aarch64-linux-gnu qemu-user doctest-dev

# The host's /usr/include must not come before the cross compiler's own headers.
doctest=$builds/arm/doctest-alone
mkdir -p "$doctest"
ln -sfn /usr/include/doctest "$doctest/doctest"

configure arm -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ \
    -DCMAKE_CROSSCOMPILING_EMULATOR=qemu-aarch64 -DCMAKE_EXE_LINKER_FLAGS=-static -DCMAKE_INCLUDE_PATH="$doctest" \
    -DPSEUDO3D_BUILD_EXAMPLES=OFF -DPSEUDO3D_TEST_FILES='road*_test.cpp;canvas*_test.cpp'
compile arm pseudo3d_tests
ctest --test-dir "$builds/arm" --parallel "$cores" --output-on-failure
