# What the fuzz and limits steps share. Source it from bash, after .ci/common.sh.

targets=(road race maze calls)

# compile_targets FOLDER COMPILER FLAG...: spawns the compiles. The files that make the numbers get none of the flags.
compile_targets() {
    local name common=(-std=c++20 -Iinclude -Wall -Wextra -Wconversion -Wshadow -Werror -D_GLIBCXX_ASSERTIONS -c)
    for name in "${targets[@]}" screen roads; do
        spawn "$2 $name.cpp" "${@:2}" "${common[@]}" "tests/fuzz/$name.cpp" -o "$1/$name.o"
    done
    for name in input bad_numbers fuzzer; do
        spawn "$2 $name.cpp" "$2" -O1 "${common[@]}" "tests/fuzz/$name.cpp" -o "$1/$name.o"
    done
}

# sweep FOLDER TARGET LINKER...: gives each number of a compiled target each bad value.
sweep() {
    "${@:3}" "$1"/{"$2",screen,roads,input,bad_numbers}.o -o "$1/sweep_$2"
    "$1/sweep_$2" 3
}
