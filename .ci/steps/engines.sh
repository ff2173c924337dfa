#!/usr/bin/env bash
# Runs each engine example under Xvfb, and compares what it shows with the canvas.
set -euo pipefail
source .ci/common.sh

read -ra packages <<<"$(awk '/^[a-z]/ { $1 = ""; print }' examples/engines/packages.txt | xargs)"
install_packages "${packages[@]}" xvfb xdotool libx11-dev libgl1-mesa-dri libglx-mesa0
need stb

# Debian 12 has no SDL3.
sdl3=$builds/sdl3
if [[ ! -d $sdl3/lib/cmake/SDL3 ]] && has micromamba; then
    quietly micromamba create -y -p "$sdl3" -c conda-forge sdl3
fi
runs=("sdl2 opengl" "sdl2 software" "sfml opengl" "imgui opengl" "opengl opengl")
if [[ -d $sdl3/lib/cmake/SDL3 ]]; then
    configure release -DSDL3_DIR="$sdl3/lib/cmake/SDL3"
    runs+=("sdl3 opengl" "sdl3 software")
else
    echo "SKIPPED sdl3: installing it takes micromamba" >&2
fi
build compare_engines $(printf '%s\n' "${runs[@]%% *}" | sort -u)

export SDL_VIDEODRIVER=x11 LP_NUM_THREADS=1

# on_screen COMMAND...: runs a command on an X display of its own.
on_screen() (
    start_display 1920x1080
    "$@"
)

# example NAME RENDERER: it must show the right picture at each size, and end cleanly on Escape.
example() {
    local z=60500 status=0 # before a crest that hides trees
    SDL_RENDER_DRIVER=$2 timeout 90 "$bin/$1" --park $z &
    "$bin/compare_engines" window "$1" "$2" $z || status=1
    xdotool keydown Escape sleep 0.2 keyup Escape
    wait $! || fail "$1 ended with status $?"
    return $status
}

folder=$(fresh engines)
cd "$folder"
for renderer in opengl software; do spawn "scenes $renderer" on_screen "$bin/compare_engines" scenes $renderer; done
for run in "${runs[@]}"; do spawn "$run" on_screen example $run; done
gather
