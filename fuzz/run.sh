#!/bin/sh
# Runs one target of a fuzz build: run.sh BUILD TARGET [libFuzzer's flags]
# The corpus grows in the folder FUZZ_CORPUS, if that is set. A failing input is left in BUILD.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
build=$(cd "$1" && pwd)
target=$2
shift 2

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
corpus=${FUZZ_CORPUS:-$scratch/corpus}/$target
mkdir -p "$corpus"
case $target in
model | count | round)
    (cd "$scratch" && mkdir model count round && "$build/fuzz/make_seeds")
    [ "$target" = round ] || cp "$here"/../tests/golden/*."$target"* "$scratch/$target"
    set -- "$@" "$corpus" "$scratch/$target" ;;
parquet)
    mkdir "$scratch/parquet"
    for file in "$here"/../tests/parquet/*.parquet; do
        for choices in @@@@@ a@@@@ bc@@@; do
            printf %s $choices | cat - "$file" >"$scratch/parquet/$choices${file##*/}"
        done
    done
    set -- -dict="$here/dictionaries/parquet" -max_len=8192 "$@" "$corpus" "$scratch/parquet" ;;
*) set -- -dict="$here/dictionaries/$target" "$@" "$corpus" "$here/seeds/$target" ;;
esac
UBSAN_OPTIONS=print_stacktrace=1 "$build/fuzz/fuzz_$target" -timeout=10 -rss_limit_mb=2048 \
    -max_len=4096 -print_final_stats=1 -artifact_prefix="$build/$target-" "$@"
