#!/usr/bin/env bash
# Builds the benchmarks at plain -O2 and runs them: tests/bench/run.sh [NAME...]. Runs all by default.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/../../.ci/common.sh"

choices=$(for file in "$root"/tests/bench/*.cpp; do basename "$file" .cpp; done)
(($#)) || set -- $choices
for name; do
    [[ -f $root/tests/bench/$name.cpp ]] || fail "There is no benchmark named '$name'. Choose from: ${choices//$'\n'/ }"
done

need stb
install_packages libcairo2-dev pkg-config || true # without apt they may be there all the same
build "${@/#/bench_}" || fail "Could not build the benchmarks. They need Cairo and pkg-config."
for name; do
    echo "== $name"
    "$bin/bench_$name"
done
