#!/usr/bin/env bash
# Runs the stages and night examples, which must write twelve and twenty different pictures.
set -euo pipefail
source .ci/common.sh

need stb
need json
build stages night
for job in stages:12 night:20; do
    example=${job%:*} expected=${job#*:}
    folder=$(fresh "scenes/$example")
    quietly "$bin/$example" --out "$folder" --size 320x180
    different=$(cksum "$folder"/*.png | cut -d ' ' -f 1 | sort -u | wc -l)
    ((different == expected)) || fail "Expected $expected different pictures in $folder, found $different"
done
