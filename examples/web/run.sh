#!/usr/bin/env bash
# Builds the racer as WebAssembly, and serves its page to this computer only.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/../../.ci/common.sh"

usage="Usage: examples/run.sh web [--port N] [--build-only]
Builds the racer's web page, and serves it on localhost until Ctrl+C.
  --port N      the port, 8000 by default; 0 takes any that is free
  --build-only  print the folder that holds the page, and stop
WASM_CXX names a clang++ that can build for WASI, such as the WASI SDK's."

port=8000 serve=true
while (($#)); do
    case $1 in
    --port) port=${2-} && shift $(($# > 1)) ;;
    --port=*) port=${1#*=} ;;
    --build-only) serve=false ;;
    --help) echo "$usage" && exit ;;
    *) fail "web: unknown option '$1'; see --help" ;;
    esac
    shift
done
[[ $port =~ ^[0-9]{1,5}$ ]] && ((10#$port < 65536)) || fail "web: --port is '$port'; allowed: 0 to 65535"

[[ ${WASM_CXX:-} ]] || install_packages clang-19 lld-19 wasi-libc libc++-19-dev-wasm32 libclang-rt-19-dev-wasm32 ||
    fail "web: set WASM_CXX to a clang++ that can build for WASI"
install_packages nlohmann-json3-dev || true # CMake says so if it finds none
compiler=${WASM_CXX:-clang++-19}
target=$(wasi_target "$compiler")

echo "Building racer.wasm" >&2
configure web -S "$root/examples/web" -DCMAKE_SYSTEM_NAME=Generic -DCMAKE_CXX_COMPILER="$compiler" \
    -DCMAKE_CXX_COMPILER_TARGET="$target" -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY
compile web racer
$serve || exec echo "$builds/web/site"

has python3 || install_packages python3
exec python3 "$root/examples/web/serve.py" "$builds/web/site" "$port"
