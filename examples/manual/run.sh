#!/usr/bin/env bash
# Builds one of the manual's programs, and runs it beside its art: examples/run.sh manual NAME.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/../../.ci/common.sh"
manual=$root/examples/manual

name=${1:-}
usage="Usage: examples/run.sh manual road|engine|level|race"
[[ $name != --help ]] || exec echo "$usage"
[[ $# == 1 && -f $manual/$name.cpp ]] || fail "$usage"

install_toolchain
install_packages libstb-dev || true # if it cannot, the compiler says what is missing
libraries=-lstb
if [[ $name == engine ]]; then
    install_packages libsdl2-dev || true
    libraries+=" $(sdl2-config --cflags --libs)"
fi

folder=$builds/manual
mkdir -p "$folder"
ln -sfn "$manual/art" "$folder/art"
echo "Building $name, to run in $folder" >&2
"${CXX:-c++}" -std=c++20 -O1 -I"$root/include" "$manual/$name.cpp" $libraries -o "$folder/$name"
cd "$folder"
exec "./$name"
