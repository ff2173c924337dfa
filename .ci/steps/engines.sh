#!/usr/bin/env bash
# Runs each engine example under Xvfb, and compares what it shows with the canvas.
set -euo pipefail
source .ci/common.sh

read -ra packages <<<"$(awk '/^[a-z]/ { $1 = ""; print }' examples/engines/packages.txt | xargs)"
install_packages "${packages[@]}" xvfb xauth xdotool libx11-dev libgl1-mesa-dri libglx-mesa0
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
build compare_engines "${runs[@]%% *}"

export SDL_VIDEODRIVER=x11 LP_NUM_THREADS=1

# Each run looks for a free display from a number of its own, or two could take the same.
display=100
on_screen() {
    spawn "${*: -2}" xvfb-run -n $((display += 10)) -a -s "-screen 0 1920x1080x24 -noreset" "$@"
}

cd "$(fresh engines)"
for renderer in opengl software; do on_screen "$bin/compare_engines" scenes $renderer; done
for run in "${runs[@]}"; do on_screen bash "$root/tests/engines/window.sh" "$bin" $run; done
gather
