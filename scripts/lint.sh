#!/bin/sh
# The linters and type checkers. With --fix it only reformats.
set -eu
cd "$(dirname "$0")/.."
tools=build/tools/bin
export DENO_NO_UPDATE_CHECK=1
c_files=$(find cli examples fuzz include packaging python src tests -name '*.[ch]' -o -name '*.cpp')

if [ "${1:-}" = --fix ]; then
    $tools/clang-format -i $c_files
    $tools/deno fmt --quiet
    $tools/ruff check --fix-only --quiet
    exec $tools/ruff format
fi

scripts/dependencies.sh build test lint python-headers
$tools/clang-format --dry-run --Werror $c_files
$tools/ruff format --check
$tools/ruff check
$tools/mypy
$tools/deno fmt --check --quiet
$tools/deno lint --quiet
tidy -quiet -errors src/report/assets/page.html
tidy -quiet -errors --show-body-only yes src/report/assets/explorer.html
build=${LINT_BUILD:-build/lint}
make --no-print-directory BUILD="$build" \
    CMAKE_FLAGS="-DTERMSIFT_TESTS=ON -DTERMSIFT_PYTHON=ON -DTERMSIFT_WERROR=ON"
# CMake builds neither of these two, and the second is all names that are reserved for the C library.
clang-tidy --quiet packaging/wheel/glue.c --
echo "$c_files" | grep -vE '\.h$|wheel/glue|musl/glibc_names' | xargs -n 1 -P "$(getconf _NPROCESSORS_ONLN)" \
    clang-tidy -p "$build" --quiet ${TIDY_FLAGS:+"$TIDY_FLAGS"}
