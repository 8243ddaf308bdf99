#!/bin/sh
# build-released.sh FOLDER unpacks the released sources from git's history into FOLDER, and builds
# them in FOLDER/build. A later run finds the work done.
set -eu
commit=a7c09b8
here=$(dirname "$0")
[ "$(cat "$1/built" 2>/dev/null)" != $commit ] || exit 0

"$here/dependencies.sh" build git python-headers released
git -C "$here" cat-file -e "$commit^{commit}" ||
    { echo "The released commit $commit is missing; this needs a clone with its history." >&2 && exit 1; }
mkdir -p "$1"
git -C "$here/.." archive $commit | tar -C "$1" -xf -
cmake -S "$1" -B "$1/build" --log-level=WARNING -DTERMSIFT_PYTHON=ON >/dev/null
cmake --build "$1/build" --parallel "$(getconf _NPROCESSORS_ONLN)" -- --no-print-directory --silent
echo $commit >"$1/built"
