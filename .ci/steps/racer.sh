#!/usr/bin/env bash
# Runs racer as a user does: a race with no display, then one in a window with real keys.
set -euo pipefail
source .ci/common.sh
install_packages libsdl2-dev xvfb xdotool x11-apps
need stb
need json
build racer
cd "$(fresh racer)"

race() { env -u DISPLAY -u WAYLAND_DISPLAY "$bin/racer" --size 320x180 --every 20 "$@"; }
race --out day >day.txt &
race --out night --night >night.txt
wait $!
(($(grep -cE '^[1-8] +[A-Za-z]+ +[23]:[0-9.]{5} +[01]:[0-9.]{5}$' day.txt) == 8)) || fail "Not all finished: $(cat day.txt)"
grep -qE '^[1-3] +You' day.txt || fail "The autopilot should reach the podium: $(cat day.txt)"
diff <(tail -n 8 day.txt) <(tail -n 8 night.txt) || fail "One seed gave two races"
[[ -f day/frame_000007.png && -f day/results.png ]] || fail "Frames are missing"
[[ -z $(cksum {day,night}/*.png | cut -d ' ' -f 1 | sort | uniq -d) ]] || fail "Two frames are the same"
race --out tour --tour --two-players >tour.txt
(($(grep -cE '^Palm coast, [^,]+, Neon city, [^,]+, Snow summit, 1:[0-9.]{5}$' tour.txt) == 2)) ||
    fail "Both players should finish the tour: $(cat tour.txt)"
! race 2>said && grep -qF -- "--out DIR" said || fail "With no display it should point to --out: $(cat said)"

start_display 800x600
export SDL_VIDEODRIVER=x11 SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0
width=640 height=360
export XDG_STATE_HOME=$PWD/state
mkdir -p state/pseudo3d
echo Pro >state/pseudo3d/league.txt
timeout 90 "$bin/racer" --size ${width}x$height --laps 1 >played.txt &
game=$!
window=$(timeout 20 xdotool search --sync --onlyvisible --name "pseudo3d racer") || fail "No window opened"
xdotool windowfocus --sync "$window"

picture() { xwd -silent -id "$window" | tail -c $((width * height * 4)); }
still() { cmp -s <(picture) <(sleep 0.2 && picture); }
moving() { ! still; }

# pixel X Y TEST: whether an arithmetic test of red, green and blue holds at that place, in percent of the window.
pixel() {
    local blue green red
    picture >picture.raw
    read -r blue green red < <(od -An -tu1 -N3 -j $((4 * (height * $2 / 100 * width + width * $1 / 100))) picture.raw)
    (($3))
}

# on_verge 0|1: whether a row just ahead of the car has much grass in its left (0) or right half, and none in the other.
on_verge() {
    picture >picture.raw
    od -An -v -tu1 -w4 -j $((4 * width * (height * 2 / 3))) -N $((4 * width)) picture.raw |
        awk -v side="$1" -v half=$((width / 2)) '$2 > $1 + 30 && $2 > $3 + 30 { ++grass[int((NR - 1) / half)] }
            END { exit !(grass[side] > half / 2 && grass[1 - side] == 0) }'
}

# soon WHAT COMMAND...: waits for the command to succeed.
soon() {
    local end=$((SECONDS + 15))
    until "${@:2}"; do ((SECONDS < end)) || fail "Expected $1"; done
}

soon "the title's road to move" moving
xdotool key Return
soon "Enter to light the first red lamp" pixel 44 27 'red > 240 && green < 100'
xdotool key p
soon "P to pause" still
! on_verge 0 && ! on_verge 1 || fail "The car should start in the middle of the road"
soon "the day's sky" pixel 30 2 'blue > 110'
xdotool key n
soon "N to bring the night" pixel 30 2 'blue < 80'
xdotool key n p keydown Up keydown Right
soon "Up and Right to take the car to the grass on the right" on_verge 1
xdotool keyup Right keydown Left
soon "Left to take it to the grass on the left" on_verge 0
xdotool keyup Left sleep 1 keyup Up key Escape
wait $game || fail "racer ended with status $?"
game=
grep -qE '^[1-8] +You +[1-9][0-9]?%' played.txt || fail "The car did not get far: $(cat played.txt)"
grep -qx "League: Pro" played.txt || fail "The window should open in the league that was kept: $(cat played.txt)"

# A level of the user's own: its sky is red, then a save breaks it, then it is green.
level() { echo '{"pseudo3d": 1, "theme": {"sky": '"$1"'}, "stages": {"name": "a", "loop": true, "sections": {"segments": 900}}}'; }
level '"#f00"' >my.json
timeout 90 "$bin/racer" --size ${width}x$height --level my.json >played.txt 2>said &
game=$!
window=$(timeout 20 xdotool search --sync --onlyvisible --name "pseudo3d racer") || fail "No window opened"
xdotool windowfocus --sync "$window"
soon "the level's red sky" pixel 2 42 'red > 2 * green'
level '"green"' >my.json
soon "the bad save's error" grep -qF 'my.json: level: theme.sky is "green"' said
pixel 2 42 'red > 2 * green' || fail "A bad save should keep the last good level"
level '"#0f0"' >my.json
soon "the saved level's green sky" pixel 2 42 'green > 2 * red'
xdotool key Escape
wait $game || fail "racer ended with status $?"
game=
