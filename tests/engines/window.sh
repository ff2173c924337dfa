#!/usr/bin/env bash
# window.sh FOLDER NAME RENDERER: an engine example must show the right picture at each size, and end on Escape.
set -euo pipefail
folder=$1 name=$2 renderer=$3
z=60500 # before a crest that hides trees

SDL_RENDER_DRIVER=$renderer timeout 90 "$folder/$name" --park $z &
status=0
"$folder/compare_engines" window "$name" "$renderer" $z || status=1
xdotool keydown Escape sleep 0.2 keyup Escape
wait $! || { echo "$name ended with status $?" && status=1; }
exit $status
