# Every C++ file is as clang-format leaves it.
set -euo pipefail
source .ci/common.sh

install_packages clang-format-19
files '*.cpp' '*.hpp' | xargs clang-format-19 --dry-run --Werror
