#!/bin/sh
# Installs the package as users do, from git and from a repaired wheel, in new environments outside
# the checkout. Then it runs tests/python on the wheel, with the arguments as pytest's.
set -eu
cd "$(dirname "$0")/.."
tools=$PWD/build/python-tools/bin
unset PYTHONDONTWRITEBYTECODE # each process would compile scikit-learn anew
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# install_into NAME PIP_ARGUMENT...
install_into() {
    name=$1
    shift
    python3 -m venv --without-pip "$scratch/$name"
    "$tools/pip" --python "$scratch/$name/bin/python" --cache-dir "$scratch/cache" \
        --disable-pip-version-check install --quiet --no-compile "$@"
}

try_out() {
    sed -n '/^```python$/,/^```$/{/^```/!p}' README.md >"$scratch/$1/example.py"
    (
        PATH=$scratch/$1/bin
        corpus=$PWD/examples/support-messages.csv
        cd "$scratch/$1"
        [ -s example.py ]
        python -W error example.py
        termsift select "$corpus" --quiet
    ) >"$scratch/$1.txt"
}

scripts/snapshot.sh "$scratch/source"
# pip caches the wheel of a named package and commit, so the C is compiled once for both routes.
source="git+file://$scratch/source@$(git -C "$scratch/source" rev-parse HEAD)#egg=termsift"

echo "Installing from git"
install_into from-git "$source"
try_out from-git

echo "Installing a repaired wheel"
PIP_CACHE_DIR=$scratch/cache "$tools/python" scripts/build_wheel.py "$source" "$scratch/wheel"
install_into from-wheel --no-deps "$scratch"/wheel/*.whl
# This environment borrows the other packages, which saves installing them again.
bin=$scratch/from-wheel/bin
site='import sysconfig; print(sysconfig.get_path("purelib"))'
"$tools/python" -c "$site" >"$("$bin/python" -c "$site")/tools.pth"
try_out from-wheel
cmp "$scratch/from-git.txt" "$scratch/from-wheel.txt"

# Without SCIPY_ARRAY_API, scikit-learn skips one of its checks.
SCIPY_ARRAY_API=1 TERMSIFT_BUILD=$bin "$bin/python" -m pytest tests/python "$@"
