#!/usr/bin/env bash
exec bash "$(dirname "${BASH_SOURCE[0]}")/../common/page/run.sh" web "the racer's web page" "$@"
