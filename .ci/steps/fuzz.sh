# Under the sanitizers, each target in tests/fuzz/ gets every bad number, replays its inputs, and is fuzzed briefly.
# PSEUDO3D_FUZZ_SECONDS=600 fuzzes each for that long, from a new seed. An input that fails is left in build/fuzz/;
# once the fault is fixed, add it in hexadecimal to tests/fuzz/inputs/TARGET.txt.
set -euo pipefail
source .ci/common.sh
source tests/fuzz/build.sh

install_packages clang-22 libclang-rt-22-dev nlohmann-json3-dev
folder=$(fresh fuzz)
compiler=(clang++-22 "${sanitize[@]}")
export UBSAN_OPTIONS=print_stacktrace=1:abort_on_error=1 ASAN_OPTIONS=abort_on_error=1:quarantine_size_mb=32

fuzz() {
    link_target "$folder" "$1" fuzzer "$1" "${compiler[@]}" -fsanitize=fuzzer
    mkdir "$folder/$1_inputs"
    local line count=0 effort=(-seed=1 -runs=2000 -reload=0)
    if is_slow "$1"; then effort+=(-runs=200); fi
    [[ -z ${PSEUDO3D_FUZZ_SECONDS:-} ]] || effort=(-max_total_time="$PSEUDO3D_FUZZ_SECONDS" -len_control=0)
    while read -r line; do
        printf '%b' "$line" >"$folder/$1_inputs/$((count += 1))"
    done < <(sed -E 's/ *#.*//; /^$/d; s/../\\x&/g' "tests/fuzz/inputs/$1.txt")
    "$folder/$1" "$folder/$1_inputs" "${effort[@]}" -max_len=1024 -timeout=20 \
        -rss_limit_mb=1024 -verbosity=0 -artifact_prefix="$folder/$1-"
}

compile_targets "$folder" "${compiler[@]}" -O1 -gline-tables-only -fsanitize=fuzzer-no-link \
    -fno-sanitize-coverage=trace-cmp
gather
for target in "${targets[@]}"; do
    spawn "bad numbers: $target" sweep "$folder" "$target" "${compiler[@]}"
    spawn "fuzz: $target" fuzz "$target"
done
gather
