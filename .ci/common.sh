# Installs packages and drives CMake, for the run.sh scripts and the CI steps. Source it from bash.
# Everything here reports on standard error, which leaves standard output to the program that is run.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
builds=${PSEUDO3D_BUILD_DIR:-$root/build}
[[ $builds == /* ]] || builds=$PWD/$builds
bin=$builds/release/bin
cores=$(getconf _NPROCESSORS_ONLN)

# Clang's sanitizers. The checks on each use of a pointer take a third of the time to compile, and the address
# sanitizer sees most of what they would, so only a long run of the fuzzers has them.
sanitize=(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
[[ ${PSEUDO3D_FUZZ_SECONDS:-} ]] || sanitize+=(-fno-sanitize=null,alignment,object-size,vptr,pointer-overflow,function)

fail() {
    echo "$*" >&2
    exit 1
}

# quietly COMMAND...: shows the command's output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) && return
    echo "$output" >&2
    return 1
}

has() { command -v "$1" >/dev/null; }

# install_packages NAME...: installs the Debian packages that are missing. Fails if some are and it cannot.
install_packages() {
    local name missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300)
    for name; do
        [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$name" 2>/dev/null) == installed* ]] || missing+=("$name")
    done
    ((${#missing[@]})) || return 0
    if ! has apt-get || { ((EUID)) && ! has sudo; }; then
        echo "Cannot install ${missing[*]}: that takes apt-get, and root or sudo." >&2
        return 1
    fi
    ((EUID == 0)) || apt=(sudo "${apt[@]}")
    echo "Installing ${missing[*]}" >&2
    quietly "${apt[@]}" update || true # one broken source need not stop the rest
    quietly "${apt[@]}" install -y --no-install-recommends "${missing[@]}"
}

# install_from_conda FOLDER NAME...: installs the newest conda-forge packages of those names into $builds/FOLDER,
# unless they are there already. It takes micromamba.
install_from_conda() {
    local folder=$builds/$1 name missing=()
    shift
    for name; do
        compgen -G "$folder/conda-meta/$name-[0-9]*.json" >/dev/null || missing+=("$name")
    done
    ((${#missing[@]})) || return 0
    echo "Installing $* from conda-forge" >&2
    rm -rf "$folder"
    quietly micromamba create -y -p "$folder" -c conda-forge "$@"
}

# Debian 12's GCC, CMake and Node.js are too old, so these three are never installed from it.
install_toolchain() {
    [[ ${CXX:-} ]] || has c++ || has clang++ || fail "There is no C++ compiler. Install GCC 16 or later."
    has cmake || fail "There is no CMake. Install version 4.4 or later."
    has ninja || has make || install_packages ninja-build
}

need_node() {
    has node && (($(node -p 'parseInt(process.versions.node)') >= 26)) || fail "Install Node.js 26 or later."
}

# wasi_flags COMPILER: prints the flags for the WASI target that this clang++ has a C++ library for. The WASI SDK calls
# it wasm32-wasip1, and Debian 12 wasm32-wasi, a name that clang warns of. Fails, and shows why, if it has neither.
wasi_flags() {
    local flags errors=
    for flags in --target=wasm32-wasip1 "--target=wasm32-wasi -Wno-deprecated"; do
        if errors+=$'\n'$("$1" $flags -fno-exceptions -xc++ - -o /dev/null 2>&1 <<<'#include <cstdlib>
            int main() { return EXIT_SUCCESS; }'); then
            echo "$flags"
            return
        fi
    done
    echo "$1 can build for neither wasm32-wasip1 nor wasm32-wasi:$errors" >&2
    return 1
}

# configure_wasi FOLDER SOURCES: as `configure`, for WebAssembly. WASM_CXX names a compiler other than Debian's clang.
configure_wasi() {
    [[ ${WASM_CXX:-} ]] || install_packages clang-22 lld-22 wasi-libc libc++-22-dev-wasm32 libclang-rt-22-dev-wasm32 ||
        fail "Set WASM_CXX to a clang++ that can build for WASI."
    install_packages nlohmann-json3-dev || true # CMake says so if it finds none
    local compiler=${WASM_CXX:-clang++-22} flags
    flags=$(wasi_flags "$compiler") || return
    configure "$1" -S "$2" -DCMAKE_SYSTEM_NAME=Generic -DCMAKE_CXX_COMPILER="$compiler" -DCMAKE_CXX_FLAGS="$flags" \
        -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY -DCMAKE_CXX_SCAN_FOR_MODULES=OFF \
        -DCMAKE_CXX_FLAGS_RELEASE="-O2 ${PSEUDO3D_EXAMPLE_OPTIONS:-}"
}

run_wasm() { node --no-warnings "$root/tests/bench/wasm/run.mjs" "$1"; }

# configure FOLDER [CMAKE OPTION...]: sets up $builds/FOLDER, at plain -O2 unless the options say otherwise.
configure() {
    local folder=$builds/$1 generator=${CMAKE_GENERATOR:-}
    shift
    install_toolchain || return
    [[ $generator ]] || ! has ninja || generator=Ninja
    CMAKE_GENERATOR=$generator quietly cmake -S "$root" -B "$folder" -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_CXX_FLAGS_RELEASE=-O2 -DCMAKE_COMPILE_WARNING_AS_ERROR="${PSEUDO3D_WERROR:-OFF}" \
        -DPSEUDO3D_JOIN_SOURCES="${PSEUDO3D_JOIN_SOURCES:-OFF}" "$@"
}

# why_left_out FOLDER TARGET: prints why a configured folder cannot build a target. Fails if it can.
why_left_out() { cat "$builds/$1/left_out/$2.txt" 2>/dev/null; }

# compile FOLDER TARGET...: builds targets in a configured folder, showing progress on a terminal.
compile() {
    local target
    for target in "${@:2}"; do
        ! why_left_out "$1" "$target" >&2 || return 1
    done
    local command=(cmake --build "$builds/$1" --parallel "$cores" --target "${@:2}")
    if [[ -t 2 ]]; then "${command[@]}" >&2; else quietly "${command[@]}"; fi
}

# need doctest|stb|json: installs the package. Failing that, the next build lets CMake fetch it if it finds none.
fetches=()
need() {
    case $1 in
    doctest) install_packages doctest-dev || fetches+=(-DPSEUDO3D_FETCH_DOCTEST=ON) ;;
    stb) install_packages libstb-dev || fetches+=(-DPSEUDO3D_FETCH_STB=ON) ;;
    json) install_packages nlohmann-json3-dev || fetches+=(-DPSEUDO3D_FETCH_JSON=ON) ;;
    esac
}

# Sets up the folder that `build` uses.
configure_release() {
    configure release -DPSEUDO3D_FETCH_DOCTEST=OFF -DPSEUDO3D_FETCH_STB=OFF -DPSEUDO3D_FETCH_JSON=OFF \
        -DPSEUDO3D_EXAMPLE_OPTIONS="${PSEUDO3D_EXAMPLE_OPTIONS:-}" ${fetches[@]+"${fetches[@]}"}
}

# build TARGET...: builds programs into $bin.
build() {
    echo "Building $*" >&2
    configure_release && compile release "$@"
}

# spawn LABEL COMMAND...: runs a command in the background once a core is free, and at its end reports it, with
# the processor time that it took.
# gather: waits for all that were spawned, and fails if any did.
spawned=()
spawn() {
    while (($(jobs -rp | wc -l) >= cores)); do wait -n || true; done
    (
        # Not `if output=...`: bash ignores `set -e` in anything whose status is being tested.
        set +e
        TIMEFORMAT=%0U
        output=$({ time (set -e; "${@:2}"); } 2>&1)
        status=$? seconds=${output##*[!0-9]}
        output=${output%"$seconds"}
        if ((status == 0)); then echo "ok      $1 ($seconds s)"; else echo "FAILED  $1"$'\n'"$output"; fi >&2
        exit $status
    ) &
    spawned+=($!)
}

gather() {
    local job status=0
    for job in "${spawned[@]}"; do wait "$job" || status=1; done
    spawned=()
    return $status
}

# start_display WIDTHxHEIGHT: gives this shell an X display of its own. Xvfb prints the number of the one it took.
# When the shell exits it ends the display, and the process in $game if there is one.
start_display() {
    local number
    exec 3< <(exec Xvfb -displayfd 1 -screen 0 "$1x24" -nolisten tcp -noreset)
    display_server=$!
    trap 'kill $display_server ${game:-} 2>/dev/null || true' EXIT
    read -r -u 3 number || fail "Xvfb did not start"
    export DISPLAY=:$number
}

# fresh FOLDER: empties $builds/FOLDER and prints its path.
fresh() { rm -rf "${builds:?}/${1:?}" && mkdir -p "$builds/$1" && echo "$builds/$1"; }

# files PATTERN...: the project's files that match, committed or not.
files() {
    local file
    git -C "$root" ls-files --cached --others --exclude-standard -- "$@" | while read -r file; do
        [[ ! -f $root/$file ]] || echo "$file"
    done
}
