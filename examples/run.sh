#!/usr/bin/env bash
# Builds and runs an example: examples/run.sh [NAME] [its options]. NAME is render by default.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/../.ci/common.sh"
examples=$root/examples
engines=$examples/engines/packages.txt # a line for each engine: its name, then its Debian packages

names() {
    local path
    for path in "$examples"/*.cpp "$examples"/*/; do
        [[ ! -e $path ]] || basename "$path" .cpp
    done | grep -vxE 'common|engines'
    awk '/^[a-z]/ { print $1 }' "$engines"
}

name=render
if (($#)) && [[ $1 != -* ]]; then
    name=$1
    shift
fi
choices=$(names | sort)
grep -qxF -- "$name" <<<"$choices" || fail "There is no example named '$name'. Choose from: ${choices//$'\n'/ }"

[[ ! -f $examples/$name/run.sh ]] || exec bash "$examples/$name/run.sh" "$@"

[[ $name == drop_in ]] || need stb

# Without apt the engine may be there all the same, so it is CMake that decides.
read -ra packages <<<"$(awk -v name="$name" '$1 == name { $1 = ""; print }' "$engines")"
case $name in
racer | maze) [[ " $* " =~ \ (--out|--help)[\ =] ]] || packages=(libsdl2-dev) ;;
esac
((${#packages[@]} == 0)) || install_packages "${packages[@]}" || true

build "$name" || fail "Could not build $name. docs/installing.md lists what each example needs."
exec "$bin/$name" "$@"
