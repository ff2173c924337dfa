# Every suite, less the hour of traffic, under the address and undefined-behaviour sanitizers, and the tests of
# threads under the thread sanitizer. Meson drives the first, which also shows that it can build and run the tests.
set -euo pipefail
source .ci/common.sh

install_packages clang-22 libclang-rt-22-dev meson doctest-dev nlohmann-json3-dev
checks="${sanitize[*]} -D_GLIBCXX_ASSERTIONS"
folder=$(fresh address)

address() {
    CXX=clang++-22 CXXFLAGS="$checks -O1 -gline-tables-only" quietly meson setup "$folder" --buildtype=plain --werror \
        --unity=on -Db_lundef=false
    quietly ninja -C "$folder" -j "$cores" tests/pseudo3d_tests
    UBSAN_OPTIONS=print_stacktrace=1 meson test -C "$folder" --no-rebuild --print-errorlogs \
        --test-args=--test-case-exclude=soak*
}

thread() {
    configure thread -DCMAKE_CXX_COMPILER=g++ -DCMAKE_CXX_FLAGS_RELEASE="-fsanitize=thread -g1" \
        -DPSEUDO3D_BUILD_EXAMPLES=OFF -DPSEUDO3D_TEST_FILES='*threads*_test.cpp'
    compile thread pseudo3d_tests
    "$builds/thread/bin/pseudo3d_tests" --test-case='*threads*'
}

spawn "address and undefined behaviour" address
spawn threads thread
gather
