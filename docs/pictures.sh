#!/usr/bin/env bash
# Renders every picture in docs/images again, from the examples.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/../.ci/common.sh"

install_packages imagemagick chromium python3
need stb
need json
build render stages night racer maze
cd "$(fresh pictures)"
for example in render stages night maze; do quietly "$bin/$example" --out $example --size 1280x720; done
quietly "$bin/racer" --out circuit --size 800x450 --every 3 --laps 1
quietly "$bin/racer" --out tour --size 800x450 --every 1 --tour --seed 3
quietly "$bin/racer" --out canyon --size 800x450 --every 5.5 --tour --seed 4
quietly "$bin/render" --level "$root/examples/levels/first.json" --out first --size 1280x720
quietly env PSEUDO3D_BUILD_DIR="$builds" python3 -B "$root/tests/editor/screenshot.py" editor.png

# picture NAME COLUMNS TILE_SIZE FILE...
picture() { montage "${@:4}" -tile "$2x" -geometry "$3+0+0" -strip -quality 86 "$root/docs/images/$1.jpg"; }

picture road 1 1280x720 render/descent.png
picture contact_sheet 1 1476x603 render/contact_sheet.png
picture stages 2 800x450 stages/{coast,bridge,banked_bend,city}.png
picture night 2 800x450 night/{street,tunnel,forest,pass}.png
picture first_level 2 640x360 first/stage_0_{0,2,3,4}.png
picture racer 2 800x450 tour/frame_0000{13,36,58,93}.png
picture driving 2 640x360 circuit/frame_000008.png canyon/frame_000005.png
picture editor 1 1280x720 editor.png
picture maze 1 1120x630 maze/view_1.png
echo "Wrote $root/docs/images"
