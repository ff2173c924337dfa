#!/usr/bin/env bash
# Builds and serves the racer's page as a user does, and plays it in headless Chromium on a PC and on a phone.
set -euo pipefail
source .ci/common.sh
install_packages chromium python3
PSEUDO3D_BUILD_DIR=$builds python3 -B tests/web/check.py
