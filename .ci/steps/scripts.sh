# Every script passes Biome's lint, and the editor's are as Biome formats them. .ci/biome.json has the rules.
set -euo pipefail
source .ci/common.sh

has micromamba || exec echo "SKIPPED: installing Biome takes micromamba"
install_from_conda biome biome
files '*.js' '*.mjs' | xargs "$builds/biome/bin/biome" ci --config-path=.ci/biome.json --error-on-warnings --colors=off
