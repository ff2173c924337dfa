#!/usr/bin/env bash
# Builds the page in examples/NAME, and serves it to this computer only: run.sh NAME DESCRIPTION [OPTION...].
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/../../../.ci/common.sh"
name=$1 description=$2
shift 2

usage="Usage: examples/run.sh $name [--port N] [--build-only]
Builds $description, and serves it on localhost until Ctrl+C.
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
    *) fail "$name: unknown option '$1'; see --help" ;;
    esac
    shift
done
[[ $port =~ ^[0-9]{1,5}$ ]] && ((10#$port < 65536)) || fail "$name: --port is '$port'; allowed: 0 to 65535"

[[ ${WASM_CXX:-} ]] || install_packages clang-22 lld-22 wasi-libc libc++-22-dev-wasm32 libclang-rt-22-dev-wasm32 ||
    fail "$name: set WASM_CXX to a clang++ that can build for WASI"
install_packages nlohmann-json3-dev || true # CMake says so if it finds none
compiler=${WASM_CXX:-clang++-22}
target=$(wasi_target "$compiler")

echo "Building $description" >&2
configure "$name" -S "$root/examples/$name" -DCMAKE_SYSTEM_NAME=Generic -DCMAKE_CXX_COMPILER="$compiler" \
    -DCMAKE_CXX_COMPILER_TARGET="$target" -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY
compile "$name" all
$serve || exec echo "$builds/$name/site"

has python3 || install_packages python3
exec python3 "$root/examples/common/page/serve.py" "$builds/$name/site" "$port"
