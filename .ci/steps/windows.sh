# The road, canvas and mesh suites as a Windows program, built by MinGW and run under Wine.
set -euo pipefail
source .ci/common.sh

install_packages g++-mingw-w64-x86-64-posix wine64 doctest-dev
wine=/usr/lib/wine

# A Windows folder of its own, with no display, and without the .NET and HTML parts that Wine would offer to download.
WINEPREFIX=$(mktemp -d)
export WINEPREFIX WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe= WINESERVER=$wine/wineserver64
unset DISPLAY
trap '"$WINESERVER" --kill || true; rm -rf "$WINEPREFIX"' EXIT

configure windows -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_CXX_COMPILER=x86_64-w64-mingw32-g++-posix \
    -DCMAKE_CROSSCOMPILING_EMULATOR="$wine/wine64" -DCMAKE_EXE_LINKER_FLAGS=-static \
    -DCMAKE_INCLUDE_PATH=/usr/include -DPSEUDO3D_BUILD_EXAMPLES=OFF \
    -DPSEUDO3D_TEST_FILES='road*_test.cpp;canvas*_test.cpp;mesh*_test.cpp'
compile windows pseudo3d_tests

# Wine's own processes outlive a program. Started here, they do not keep CTest waiting for the end of its output.
"$WINESERVER" --persistent
"$wine/wine64" wineboot --init >"$builds/windows/wineboot.txt" 2>&1 || fail "$(cat "$builds/windows/wineboot.txt")"
ctest --test-dir "$builds/windows" --parallel "$cores" --timeout 300 --output-on-failure
