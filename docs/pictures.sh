#!/usr/bin/env bash
# Renders the pictures in docs/images again: docs/pictures.sh [manual|examples]. It does both by default.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/../.ci/common.sh"
export PSEUDO3D_BUILD_DIR=$builds

# picture NAME COLUMNS TILE_SIZE FILE...
picture() { montage "${@:4}" -tile "$2x" -geometry "$3+0+0" -strip -quality 86 "$root/docs/images/$1.jpg"; }

# The art of the manual's programs, and then what they make of it.
manual() {
    install_packages xvfb libgl1-mesa-dri
    build example_common
    c++ -std=c++23 -I"$root/include" -I"$root/examples" "$root/tests/docs/draw_art.cpp" \
        "$builds/release/examples/libexample_common.a" -o draw_art
    mkdir art && (cd art && ../draw_art)
    mogrify -path "$root/examples/manual/art" -resize '160000@>' +dither -channel RGB -posterize 64 -strip art/*.png

    for name in road level race; do quietly "$root/examples/run.sh" manual $name; done
    picture first_road 1 1024x576 "$builds/manual/road.png"
    picture first_world 1 1024x576 "$builds/manual/level.png"
    picture first_race 1 1024x576 "$builds/manual/race.png"

    start_display 1280x720
    "$root/examples/run.sh" manual engine &
    game=$!
    until import -window root engine.png && (($(identify -format %k engine.png) > 1000)); do kill -0 $game && sleep 1 || exit; done
    kill $game
    picture first_engine 1 1024x576 engine.png
}

examples() {
    install_packages chromium python3
    need json
    build render stages night racer maze
    for example in render stages night maze; do quietly "$bin/$example" --out $example --size 1280x720; done
    quietly "$bin/racer" --out circuit --size 800x450 --every 3 --laps 1
    quietly "$bin/racer" --out tour --size 800x450 --every 1 --tour --seed 3
    quietly "$bin/racer" --out canyon --size 800x450 --every 5.5 --tour --seed 4
    quietly "$bin/render" --level "$root/examples/levels/first.json" --out first --size 1280x720
    quietly python3 -B "$root/tests/editor/screenshot.py" editor.png

    picture contact_sheet 1 1476x603 render/contact_sheet.png
    picture stages 2 800x450 stages/{coast,bridge,banked_bend,city}.png
    picture night 2 800x450 night/{street,tunnel,forest,pass}.png
    picture first_level 2 640x360 first/stage_0_{0,2,3,4}.png
    picture racer 2 800x450 tour/frame_0000{13,36,58,93}.png
    picture driving 2 640x360 circuit/frame_000008.png canyon/frame_000005.png
    picture editor 1 1280x720 editor.png
    picture maze 1 1120x630 maze/view_1.png
}

[[ ${1:-manual} =~ ^(manual|examples)$ ]] || fail "Usage: docs/pictures.sh [manual|examples]"
install_packages imagemagick
need stb
cd "$(fresh pictures)"
for part in ${1:-manual examples}; do "$part"; done
echo "Wrote $root/docs/images"
