#!/bin/sh
# Installs the package as users do, from git and from what `make wheel` made, in new environments outside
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
    "$tools/pip" --python "$scratch/$name/bin/python" \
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

echo "Installing from git, without optimising"
(export SKBUILD_CMAKE_BUILD_TYPE=None && install_into from-git "git+file://$scratch/source")
try_out from-git

echo "Installing the wheel"
install_into from-wheel --no-deps --no-index --find-links build/wheel termsift
# This environment borrows the other packages, which saves installing them again.
bin=$scratch/from-wheel/bin
site='import sysconfig; print(sysconfig.get_path("purelib"))'
"$tools/python" -c "$site" >"$("$bin/python" -c "$site")/tools.pth"
try_out from-wheel
cmp "$scratch/from-git.txt" "$scratch/from-wheel.txt"

# Without SCIPY_ARRAY_API, scikit-learn skips one of its checks.
SCIPY_ARRAY_API=1 TERMSIFT_BUILD=$bin "$bin/python" -m pytest tests/python "$@"
