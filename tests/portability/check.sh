#!/usr/bin/env bash
# Compiles the headers as other code bases would, as C++20: tests/portability/check.sh [NAME...].
# It takes all headers by default.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/../../.ci/common.sh"
here=$root/tests/portability

(($#)) || set -- $(basename -s .hpp "$root"/include/pseudo3d/*.hpp)
headers=("$@")
for name; do
    [[ -f $here/use_$name.hpp ]] ||
        fail "$name.hpp needs tests/portability/use_$name.hpp, to instantiate its templates: see use_shapes.hpp."
done

install_packages clang-22 g++-mingw-w64-x86-64-posix \
    lld-22 wasi-libc libc++-22-dev-wasm32 libclang-rt-22-dev-wasm32 nlohmann-json3-dev
wasi=$(wasi_flags clang++-22)
work=$(fresh portability)
flags=(-std=c++20 -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror -I"$root/include" -I"$here" -isystem "$work/json")
mkdir "$work/json" && ln -s /usr/include/nlohmann "$work/json" # a cross compiler must see nothing else of that folder
printf '#include "use_%s.hpp"\n' "${headers[@]}" >"$work/uses.hpp"
# Two headers' names may clash in one order only.
printf '#include <pseudo3d/%s.hpp>\n' race/recording "${headers[@]}" | tac >"$work/reversed.hpp"

# The standard headers come before the macros, because libstdc++ undefines min and max when it is first included.
{
    printf '#ifdef _WIN32\n#include <windows.h>\n#endif\n'
    grep -rhE '^#include <([a-z_]+|nlohmann/.*)>' "$root/include" "$here"/*.hpp | sort -u
    printf '#include "%s"\n' host_macros.hpp uses.hpp
    sed -nE 's/^#define (\w+).*/#ifndef \1\n#error "the macro \1 was undefined"\n#endif/p' "$here/host_macros.hpp"
    echo 'const char* first_failed_use() {'
    for name; do echo "    if (!portability::use_$name()) return \"$name\";"; done
    echo '    return nullptr;'
    echo '}'
} >"$work/after_macros.cpp"

# alone NAME COMPILER
alone() {
    printf '#include <pseudo3d/%s.hpp>\n#include "use_%s.hpp"\n' "$1" "$1" | "$2" "${flags[@]}" -fsyntax-only -xc++ -
}

# two_units PROGRAM COMPILER [OPTION...]: every header in one translation unit, and for GCC in the other too.
two_units() {
    local again=()
    [[ $2 != g++ ]] || again=(-include "$work/reversed.hpp")
    "${@:2}" "${flags[@]}" -c "$work/after_macros.cpp" -o "$work/$1.o"
    "${@:2}" "${flags[@]}" -c "${again[@]}" "$here/main.cpp" -o "$work/$1.main.o"
}

# for_windows COMPILER: lld links, because GNU ld takes 20 s over the many sections of unoptimised Windows code.
for_windows() {
    two_units windows "$1" -Wa,-mbig-obj
    clang++-22 --target=x86_64-w64-mingw32 -fuse-ld=lld -L"$(dirname "$("$1" -print-libgcc-file-name)")" \
        "$work"/windows{.main,}.o -o "$work/windows.exe"
}

# run PROGRAM COMPILER [OPTION...]
run() {
    two_units "$@"
    "${@:2}" "$work/$1"{.main,}.o -o "$work/$1"
    "$work/$1"
    local message
    if message=$(ulimit -c 0 && "$work/$1" bad-track 2>&1); then fail "A bad track was accepted."; fi
    [[ $message == *"section 0: curve is NaN"* ]] || fail "A bad track gave no readable message: $message"
}

# one_error COMPILER
one_error() {
    local errors
    errors=$("$1" -std=c++17 -fsyntax-only -xc++ "$root/include/pseudo3d/road.hpp" 2>&1 | grep 'error:' || true)
    [[ $errors == *"needs C++20"* && $errors != *$'\n'* ]] || fail "Expected one error about C++20, got: $errors"
}

# Other steps build these optimised, as C++23 and with exceptions, so here they go without.
game=(-ffast-math -fno-exceptions -fno-rtti)
spawn "g++: all headers, ${game[*]}" run g++ g++ "${game[@]}"
spawn "clang++-22: all headers, ${game[*]}" run clang clang++-22 "${game[@]}" -funsigned-char # as on Arm
spawn "MinGW: after windows.h" for_windows x86_64-w64-mingw32-g++-posix
spawn "WebAssembly" clang++-22 $wasi -fno-exceptions "${flags[@]}" -fsyntax-only "$work/after_macros.cpp"
for compiler in g++ clang++-22; do spawn "$compiler: one error before C++20" one_error "$compiler"; done
for name; do spawn "$name.hpp alone" alone "$name" g++; done
gather
