#!/usr/bin/env bash
# Runs maze as a user does: writes frames, gives it good and bad maps, and walks it in a window with real keys.
set -euo pipefail
source .ci/common.sh
install_packages libsdl2-dev xvfb xdotool x11-apps
need stb
build maze
cd "$(fresh maze)"

# differing FILE...: how many of the files differ.
differing() { cksum "$@" | cut -d ' ' -f 1 | sort -u | wc -l; }

quietly "$bin/maze" --out tour --size 320x180
[[ $(differing tour/view_?.png tour/rays.png) == 7 ]] || fail "Expected six views and a comparison"

printf '11111\n1E002\n10100\n11111\n' >clean.txt
printf '\xef\xbb\xbf\r\n11111 \r\n1e002\r\n101\r\n11111\r\n\r\n' >saved.txt
for name in clean saved; do quietly "$bin/maze" --map $name.txt --out $name --size 160x90 --frames 3; done
[[ $(differing clean/*.png) == 3 ]] || fail "The walker stood still"
diff -r clean saved || fail "One map, saved in two ways, gave different frames"

printf '  1111\n111001\n100001\n111111\n' >indented.txt
said=$("$bin/maze" --map indented.txt --out indented --size 160x90 --frames 1)
[[ $said == *"6 by 4 cells; the start is at (3.5, 1.5)"* ]] || fail "An indented map was misread: $said"

# refuses TEXT OPTION...: maze must fail without crashing, and print TEXT as an error.
refuses() {
    local status=0
    "$bin/maze" "${@:2}" >/dev/null 2>said || status=$?
    ((status == 1)) && grep -qF -- "$1" said || fail "Expected '$1', got status $status: $(cat said)"
}
printf '111\n1#1\n' >unknown.txt
printf '1N1\n1S1\n' >two.txt
: >empty.txt
iconv -t UTF-16 clean.txt >wide.txt
refuses "unknown.txt: line 2, column 2: '#'" --out bad --map unknown.txt
refuses "line 2, column 2: a second start" --out bad --map two.txt
refuses "wide.txt: the text is UTF-16" --out bad --map wide.txt
refuses "the map is empty" --out bad --map empty.txt
refuses "cannot read the map missing.txt" --out bad --map missing.txt
[[ ! -e bad ]] || fail "A bad map left a folder behind"

# The window. This map has no corner or dead end, and so nothing that moves by itself.
printf '123456789\n000000000\n000E00000\n000000000\n987654321\n' >still.txt
start_display 800x600
SDL_VIDEODRIVER=x11 SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0 timeout 60 "$bin/maze" --map still.txt --size 480x270 &
game=$!
window=$(timeout 20 xdotool search --sync --onlyvisible --name "pseudo3d maze") || fail "No window opened"
xdotool windowfocus --sync "$window"

# settles AFTER: waits for a picture that differs from the last one, and then stays.
shown=
settles() {
    local now before=
    for _ in {1..50}; do
        now=$(xwd -silent -id "$window" | cksum)
        if [[ $now == "$before" && $now != "$shown" ]]; then
            shown=$now
            return
        fi
        before=$now
        sleep 0.15
    done
    fail "The picture did not change and settle after $1"
}
sleep 0.3
settles opening
for key in Up Right a t r; do
    xdotool keydown $key sleep 0.1 keyup $key
    settles "the key $key"
done
xdotool windowsize --sync "$window" 600 400
settles resizing
xdotool key Escape
wait $game || fail "maze ended with status $?"
game=
