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
    done | grep -vxE 'common|engines|levels'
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
[[ $name != render || " $* " =~ \ --(level|schema)[\ =] ]] || name=render_plain
[[ ! $name =~ ^(render|stages|night|racer)$ ]] || need json

if [[ ${CMAKE_PREFIX_PATH:-} ]]; then # CMake keeps the first engine that it finds in a folder
    builds=$builds/prefix-$(cksum <<<"$CMAKE_PREFIX_PATH" | cut -d ' ' -f 1)
    bin=$builds/release/bin
fi

# An engine that CMake can already use is not installed again. If installing fails, the build says what is missing.
read -ra packages <<<"$(awk -v name="$name" '$1 == name { $1 = ""; print }' "$engines")"
if ((${#packages[@]})) && configure_release && ! why_left_out release "$name" >/dev/null; then packages=(); fi
case $name in
racer | maze) [[ " $* " =~ \ (--out|--help)[\ =] ]] || packages=(libsdl2-dev) ;;
esac
((${#packages[@]} == 0)) || install_packages "${packages[@]}" || true

build "$name" || fail "Could not build $name. docs/installing.md and docs/engines.md list what each example needs."
exec "$bin/$name" "$@"
