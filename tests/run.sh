#!/usr/bin/env bash
# Builds and runs the tests: tests/run.sh [doctest options], such as --test-suite=road.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/../.ci/common.sh"

need doctest
install_packages nlohmann-json3-dev || echo "The tests of level files are left out unless CMake finds it." >&2
build pseudo3d_tests

# doctest itself reports success when its filters leave nothing to run.
if [[ $("$bin/pseudo3d_tests" "$@" --count --no-colors --reporters=console) =~ filters:\ 0($|[^0-9]) ]]; then
    fail "No test matches: $*"$'\n'"To see the names, use --list-test-suites or --list-test-cases."
fi
exec "$bin/pseudo3d_tests" "$@"
