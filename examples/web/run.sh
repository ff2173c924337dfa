#!/usr/bin/env bash
source "$(dirname "${BASH_SOURCE[0]}")/../../.ci/common.sh"
[[ " $* " == *" --help "* ]] || need_node
exec bash "$root/examples/common/page/run.sh" web "the racer's web page" "$@"
