# Every C++ file is as clang-format leaves it.
set -euo pipefail
source .ci/common.sh

install_packages clang-format-22
files '*.cpp' '*.hpp' | xargs clang-format-22 --dry-run --Werror
