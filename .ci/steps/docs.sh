# The manual's code and links, the example at the top of each header, and the manual's whole program.
set -euo pipefail
source .ci/common.sh

install_packages nlohmann-json3-dev
(($(wc -l <tests/docs/night_race.cpp) <= 15)) || fail "night_race.cpp must stay within 15 lines"
folder=$(fresh docs)

night_race() {
    c++ -std=c++20 -Og -Wall -Wextra -Werror -Iinclude tests/docs/night_race.cpp -o "$folder/night_race"
    timeout 60 "$folder/night_race"
}

spawn "the night race" night_race
spawn "pages and headers" python3 tests/docs/check.py
gather
