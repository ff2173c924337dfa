#!/usr/bin/env bash
source "$(dirname "${BASH_SOURCE[0]}")/../../.ci/common.sh"
[[ " $* " == *" --help "* ]] || has node || install_packages nodejs || fail "web: it takes Node.js 18 or later to build"
exec bash "$root/examples/common/page/run.sh" web "the racer's web page" "$@"
