# The manual: its programs, its excerpts and links, the reference, and the example at the top of each header.
set -euo pipefail
source .ci/common.sh

install_packages nlohmann-json3-dev libstb-dev libsdl2-dev python3-clang-22
(($(wc -l <tests/docs/night_race.cpp) <= 15)) || fail "night_race.cpp must stay within 15 lines"
folder=$(fresh docs)
programs=(examples/manual/*.cpp tests/docs/night_race.cpp)

# Prints all the programs as one, whose argument names the one to run, so that the library is compiled once.
joined() {
    local file
    grep -hE '^#(include|define)' "${programs[@]}"
    for file in "${programs[@]}"; do
        printf 'namespace %s_program {\n#line 1 "%s"\n' "$(basename "$file" .cpp)" "$file"
        sed 's/^#.*//; s/^int main() {$/void run() {/' "$file"
        echo "}"
    done
    echo "int main(int, char** arguments) {"
    basename -s .cpp "${programs[@]}" | sed 's/.*/if (std::string_view{arguments[1]} == "&") &_program::run();/'
    echo "}"
}

run_programs() {
    joined >"$folder/programs.cpp"
    c++ -std=c++20 -Og -Wall -Wextra -Wshadow -Werror -Iinclude -Iexamples/manual "$folder/programs.cpp" -lstb \
        $(sdl2-config --cflags --libs) -o "$folder/programs"
    cd "$folder"
    ln -s "$root/examples/manual/art" art
    for name in road level race night_race; do timeout 60 ./programs $name >$name.txt; done
    for name in road level race; do # sky alone, or a road with no art, packs far smaller
        (($(wc -c <$name.png) > 300000)) || fail "$name.png shows too little"
    done
    grep -q "passed car" race.txt && grep -q "^Finished in place [1-6]" race.txt || fail "race.cpp printed: $(<race.txt)"
    # SDL turns the signal into a request to quit, so a program that is still running well ends with 0.
    SDL_VIDEODRIVER=dummy timeout --preserve-status --kill-after=60 3 ./programs engine
}

spawn "programs" run_programs
spawn "pages and headers" python3 tests/docs/check.py
spawn "the reference" tests/docs/reference.py --check
gather
