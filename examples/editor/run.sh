#!/usr/bin/env bash
source "$(dirname "${BASH_SOURCE[0]}")/../../.ci/common.sh"
install_packages libstb-dev || true # CMake says so if it finds none
exec bash "$root/examples/common/page/run.sh" editor "the level editor" "$@"
