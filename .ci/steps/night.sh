#!/usr/bin/env bash
# Runs the night example, which must write eleven different pictures.
set -euo pipefail
source .ci/common.sh

need stb
build night
folder=$(fresh night)
quietly "$bin/night" --out "$folder" --size 320x180
different=$(cksum "$folder"/*.png | cut -d ' ' -f 1 | sort -u | wc -l)
((different == 11)) || fail "Expected 11 different pictures in $folder, found $different"
