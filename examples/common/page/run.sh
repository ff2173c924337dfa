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

echo "Building $description" >&2
configure_wasi "$name" "$root/examples/$name"
compile "$name" all
$serve || exec echo "$builds/$name/site"

has python3 || install_packages python3
exec python3 "$root/examples/common/page/serve.py" "$builds/$name/site" "$port"
