#!/usr/bin/env bash
# Runs the stages and night examples, each of which must write eleven different pictures.
set -euo pipefail
source .ci/common.sh

need stb
build stages night
for example in stages night; do
    folder=$(fresh "scenes/$example")
    quietly "$bin/$example" --out "$folder" --size 320x180
    different=$(cksum "$folder"/*.png | cut -d ' ' -f 1 | sort -u | wc -l)
    ((different == 11)) || fail "Expected 11 different pictures in $folder, found $different"
done
