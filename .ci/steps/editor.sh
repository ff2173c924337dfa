# Builds and serves the level editor as a user does, works it in headless Chromium, and gives what it saves to render.
set -euo pipefail
source .ci/common.sh

install_packages chromium python3 libstb-dev nlohmann-json3-dev
build render # the step `examples` uses the same build
PSEUDO3D_BUILD_DIR=$builds python3 -B tests/editor/check.py "$bin/render"
