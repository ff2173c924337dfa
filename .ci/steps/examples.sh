#!/usr/bin/env bash
# Runs render and drop_in as a user does: what they write, and what they say when they cannot.
set -euo pipefail
source .ci/common.sh
need stb
need json
build render render_plain drop_in stages night maze # together, to keep the cores busy; later steps run the last three

export PSEUDO3D_BUILD_DIR=$builds
rm -rf "$builds/examples"
mkdir -p "$builds/examples"
cd "$builds/examples"

# says TEXT COMMAND...: the command must succeed, and print TEXT.
says() {
    "${@:2}" >said 2>&1 || fail "Failed: ${*:2}: $(cat said)"
    grep -qF -- "$1" said || fail "Expected '$1' from ${*:2}, got: $(cat said)"
}

# refuses TEXT COMMAND...: the command must fail without crashing, and print TEXT as an error.
refuses() {
    local status=0
    "${@:2}" >/dev/null 2>said || status=$?
    ((status == 1 || status == 2)) || fail "Exit status $status from ${*:2}"
    grep -qF -- "$1" said || fail "Expected '$1' from ${*:2}, got: $(cat said)"
}

# is_png FILE WIDTH HEIGHT: by its signature, its header and its closing chunk.
is_png() {
    local start end
    start=$(head -c 24 "$1" | od -An -tx1 | tr -d ' \n')
    end=$(tail -c 8 "$1" | od -An -tx1 | tr -d ' \n')
    [[ $start == 89504e470d0a1a0a0000000d49484452$(printf %08x "$2" "$3") && $end == 49454e44ae426082 ]] ||
        fail "$1 is not a whole PNG of $2x$3"
}

# pictures COUNT FILE...: that many of the files differ.
pictures() {
    [[ $(cksum "${@:2}" | cut -d ' ' -f 1 | sort -u | wc -l) -eq $1 ]] || fail "Expected $1 different in: ${*:2}"
}

render() { "$bin/render" --size 160x90 "$@"; }

says "Wrote frames/contact_sheet.png" "$root/examples/run.sh"
for name in start right_bend crest left_bend climb descent; do is_png "frames/$name.png" 1920 1080; done
is_png frames/contact_sheet.png 1968 804
pictures 7 frames/*

says "25 of 30 frames" "$root/examples/run.sh" render --out "new folder/run" --size=90x160 --frames 30
is_png "new folder/run/frame_00029.png" 90 160
pictures 30 "new folder"/run/*

says "Wrote ramp/chicane.png" render --out ramp --track ramp
says "Wrote plain/frame_00000.png" render --out plain --start 20000
says Wrote render --out straight --start 20000 --curve 0
says Wrote render --out flat --start 20000 --hills off
pictures 3 {plain,straight,flat}/frame_00000.png
says Wrote render --out earlier --start 19900 --speed 3000 --rate 30 --frames 2
says Wrote render --out next_lap --start 134000 --speed 6000
pictures 1 earlier/frame_00001.png next_lap/frame_00000.png

says "--track demo|ramp" render --help
refuses "unknown option '--colour'" render --colour red
refuses "--out needs a value" render --out --frames 2
refuses "--out is ''" render --out=
refuses "--track is 'oval'; allowed: demo|ramp" render --track oval
refuses "--frames is '2.5'; allowed: a whole number from 1 to 100000" render --frames 2.5
for curve in nan inf 101 1x ''; do refuses "allowed: a number from -100 to 100" render --curve "$curve"; done
for size in 0x0 8193x10 640 640x -640x360; do refuses "each side from 1 to 8192" render --size "$size"; done

# Permissions do not stop root, so a file stands where the folder should be, and a folder where the file should.
touch file
mkdir -p taken/start.png
refuses "cannot make the folder file/frames: Not a directory" render --out file/frames
refuses "cannot write taken/start.png: Is a directory" render --out taken
[[ $(ls taken) == start.png ]] || fail "A failed write left a file behind"

on_full_disk() (
    trap '' XFSZ
    ulimit -f 1
    "$@"
)
refuses "cannot write short/start.png: File too large" on_full_disk render --out short
[[ -z $(ls short) ]] || fail "A short write left a file behind"
refuses "File too large" on_full_disk render --out frames
is_png frames/start.png 1920 1080

# The levels in the manual, with a frame for a picture, and a sheet that cuts it in two.
mkdir -p my/art
cp plain/frame_00000.png my/art/post.png
echo '{"frames": [{"frame": {"x": 0, "y": 0, "w": 80, "h": 90}}, {"frame": {"x": 80, "y": 0, "w": 80, "h": 90}}],
    "meta": {"image": "post.png", "frameTags": [{"name": "wave", "from": 0, "to": 1}]}}' >my/art/people.json
awk '/^```/ { inside = /json/; count += inside; next } inside { print >("my/" count ".json") }' "$root/docs/level_files.md"
for level in 1 2 3; do says "Wrote level_$level/stage_0_5.png" render --level my/$level.json --out level_$level; done
pictures 3 level_?/stage_0_0.png
grep -vF '$schema' "$root/examples/levels/first.json" | diff - my/2.json || fail "The manual's level is not first.json"

# A level that is saved elsewhere still finds its art, and gives the same picture.
says "Wrote one/camera.png" "$root/examples/run.sh" render --level my/3.json --size 160x90 --out one --camera 0,1000,500,10
[[ $(ls one) == camera.png ]] || fail "--camera should write one picture"
says "Wrote copy.json" render --level my/3.json --save copy.json
says Wrote render --level copy.json --out two --camera 0,1000,500,10
pictures 1 {one,two}/camera.png
cp copy.json old.json
refuses "File too large" on_full_disk render --level "$root/examples/levels/stages.json" --save copy.json
cmp copy.json old.json || fail "A failed save changed the old file"
echo "// mine" >>copy.json
refuses "has comments" render --level copy.json --save ./copy.json

printf 'My lap\r\n\r\nX;Y\r\n0;0\r\n0;200,5\r\n150;200,5\r\n150;0\r\n' >lap.CSV
says "Wrote lap.json" render --level lap.CSV --save lap.json
grep -qF '"loop": true' lap.json || fail "The centre line should be a lap"
says "Wrote lap/map.png" render --level lap.CSV --out lap
says "Wrote from_json/map.png" render --level lap.json --out from_json
pictures 1 {lap,from_json}/stage_0_2.png

sed 's/"segments": 300/"segments": 300, "bank": 61/; s/post.png/gone.png/' my/3.json >my/bad.json
refuses 'my/bad.json: stage "road", section 0: bank is 61; allowed: -60 to 60' render --level my/bad.json
refuses 'image "post": "art/gone.png" cannot be read: No such file' render --level my/bad.json
refuses "--camera needs --level" render --camera 0,1000,0
head -c 60 plain/frame_00000.png >my/art/post.png
refuses '"art/post.png" is damaged' render --level my/3.json

# with_memory KILOBYTES: writes one frame in that much address space.
with_memory() (
    ulimit -v "$1"
    exec "$bin/render" --out memory --size 1920x1080 --frames 1
)

# Finds the least memory in which a frame is written, to 512 kB. With a little less, it is the encoder that runs out.
too_little=16384 enough=540672
while ((enough - too_little > 512)); do
    limit=$(((too_little + enough) / 2)) status=0
    with_memory $limit >said 2>&1 || status=$?
    case $status in
    0) enough=$limit ;;
    1) too_little=$limit ;;
    *) fail "Exit status $status in $limit kB: $(cat said)" ;;
    esac
done
refuses "cannot write memory/frame_00000.png: out of memory" with_memory $((too_little - 64))
[[ $(ls memory) == frame_00000.png ]] || fail "Running out of memory left a file behind"
is_png memory/frame_00000.png 1920 1080

# Most of SDL's renderers let a locked texture be read all the same, so no picture would show this fault.
if grep -rn SDL_LockTexture "$root/examples"; then fail "A locked texture is write-only, and the canvas reads."; fi

says "Wrote road.svg" "$root/examples/run.sh" drop_in
[[ $(tail -n 1 road.svg) == '</svg>' ]] || fail "road.svg is not whole"
(($(grep -c '^<path' road.svg) > 200 && $(grep -c "href='#tree'" road.svg) > 10)) || fail "road.svg lacks road or trees"
(($(wc -l <"$root/examples/drop_in.cpp") < 60)) || fail "drop_in.cpp must stay under 60 lines"
refuses "takes no options" "$bin/drop_in" --fast
refuses "cannot write road.svg" on_full_disk "$bin/drop_in"
