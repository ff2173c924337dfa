# What the fuzz and limits steps share. Source it from bash, after .ci/common.sh.

targets=(road race view maze calls files)

# is_slow TARGET: whether each of its runs builds a World, which takes a hundred times as long as a run of the others.
is_slow() { [[ $1 == race || $1 == view || $1 == files ]]; }

# compile_targets FOLDER COMPILER FLAG...: spawns the compiles. The files that make the numbers get none of the flags.
# The targets are one unit, each in a namespace of its name, so that the library's code is compiled once for all.
compile_targets() {
    local name common=(-std=c++23 -Iinclude -Itests/fuzz -D_GLIBCXX_ASSERTIONS -c)
    common+=(-Wall -Wextra -Wconversion -Wshadow -Werror)
    {
        for name in "${targets[@]}"; do grep '^#include' "tests/fuzz/$name.cpp"; done | sort -u
        for name in "${targets[@]}"; do
            printf '%s\n' "namespace ${name}_target {" "namespace fuzz { using namespace ::fuzz; }" \
                "#include \"$name.cpp\"" "}" "void play_$name(fuzz::Input& in) { ${name}_target::fuzz::play(in); }"
        done
        printf '#include "%s.cpp"\n' screen roads levels changes
    } >"$1/targets.cpp"
    spawn "$2 targets" "${@:2}" "${common[@]}" "$1/targets.cpp" -o "$1/targets.o"
    for name in fuzz/{input,bad_numbers,fuzzer} support/allocations; do
        spawn "$2 $name.cpp" "$2" -O1 "${common[@]}" "tests/$name.cpp" -o "$1/${name#*/}.o"
    done
}

# link_target FOLDER TARGET DRIVER PROGRAM LINKER...: makes a program in which the driver plays that target.
link_target() {
    "${@:5}" "$1"/{targets,input,allocations,"$3"}.o -o "$1/$4" -xc++ - <<<"
        namespace fuzz { class Input; }
        void play_$2(fuzz::Input&);
        namespace fuzz { void play(Input& in) { play_$2(in); } }"
}

# sweep FOLDER TARGET LINKER...: gives each number of a compiled target each bad value.
sweep() {
    link_target "$1" "$2" bad_numbers "sweep_$2" "${@:3}"
    local visits=3
    if is_slow "$2" && [[ -z ${PSEUDO3D_FUZZ_SECONDS:-} ]]; then visits=1; fi
    "$1/sweep_$2" $visits
}
