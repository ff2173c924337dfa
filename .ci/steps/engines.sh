#!/usr/bin/env bash
# Runs each engine example under Xvfb, and compares what it shows with the canvas.
set -euo pipefail
source .ci/common.sh

read -ra packages <<<"$(awk '/^[a-z]/ { $1 = ""; print }' examples/engines/packages.txt | xargs)"
install_packages "${packages[@]}" xvfb xdotool libx11-dev libgl1-mesa-dri libglx-mesa0
need stb

runs=("sdl2 opengl" "sdl2 software" "sfml opengl" "imgui opengl" "opengl opengl")
current=()

# conda-forge has SDL3, which Debian 12 lacks, and newer versions of Dear ImGui and SFML. Neither has raylib or SFML 3.
conda=$builds/conda-engines
if has micromamba; then
    install_from_conda conda-engines sdl3 imgui sfml
    configure release -DSDL3_DIR="$conda/lib/cmake/SDL3"
    runs+=("sdl3 opengl" "sdl3 software")
    current=(imgui sfml)
else
    echo "SKIPPED sdl3, and conda-forge's imgui and sfml: installing them takes micromamba" >&2
fi
build compare_engines $(printf '%s\n' "${runs[@]%% *}" | sort -u)

# Unoptimised, because it builds the shared art a second time.
if ((${#current[@]})); then
    configure current -DCMAKE_PREFIX_PATH="$conda" -DCMAKE_CXX_FLAGS_RELEASE=-O0 -DPSEUDO3D_BUILD_TESTS=OFF
    compile current "${current[@]}"
fi

export SDL_VIDEODRIVER=x11 LP_NUM_THREADS=1

# on_screen COMMAND...: runs a command on an X display of its own.
on_screen() (
    start_display 1920x1080
    "$@"
)

# example FOLDER NAME RENDERER: it must show the right picture at each size, and end cleanly on Escape.
example() {
    local z=60500 status=0 # before a crest that hides trees
    SDL_RENDER_DRIVER=$3 timeout 90 "$1/$2" --park $z &
    "$bin/compare_engines" window "$2" "$3" $z || status=1
    xdotool keydown Escape sleep 0.2 keyup Escape
    wait $! || fail "$2 ended with status $?"
    return $status
}

# from_conda NAME: the same, once it is sure that the example did not get Debian's engine again.
from_conda() {
    [[ $(ldd "$builds/current/bin/$1") == *"$conda/lib/lib$1"* ]] || fail "$1 does not use the library in $conda"
    mkdir "conda-$1"
    cd "conda-$1"
    example "$builds/current/bin" "$1" opengl
}

folder=$(fresh engines)
cd "$folder"
for renderer in opengl software; do spawn "scenes $renderer" on_screen "$bin/compare_engines" scenes $renderer; done
for run in "${runs[@]}"; do spawn "$run" on_screen example "$bin" $run; done
for name in "${current[@]}"; do spawn "$name from conda-forge" on_screen from_conda "$name"; done
gather
