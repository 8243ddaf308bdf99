#!/bin/sh
# Installs the package as users do, from git and from a repaired wheel, in new environments outside
# the checkout. Then it runs tests/python on the wheel, with the arguments as pytest's.
set -eu
cd "$(dirname "$0")/.."
tools=$PWD/build/python-tools/bin
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

install_into() {
    python=$1/python
    shift
    "$tools/pip" --python "$python" --cache-dir "$scratch/cache" --disable-pip-version-check \
        install --quiet --no-compile "$@"
}

# install_and_try NAME SOURCE
install_and_try() {
    python3 -m venv --without-pip "$scratch/$1"
    install_into "$scratch/$1/bin" "$2"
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

# A repository of the working tree, so that changes count before they are committed.
mkdir "$scratch/source"
cp -R CMakeLists.txt LICENSE README.md pyproject.toml cli include python src "$scratch/source"
git -C "$scratch/source" init --quiet
git -C "$scratch/source" add .
git -C "$scratch/source" -c user.name=test -c user.email=test@localhost -c commit.gpgsign=false \
    commit --quiet --message snapshot
# pip caches the wheel of a named commit, so the C is compiled once for both routes.
source="git+file://$scratch/source@$(git -C "$scratch/source" rev-parse HEAD)"

echo "Installing from git"
install_and_try from-git "$source"

echo "Installing a repaired wheel"
PIP_CACHE_DIR=$scratch/cache "$tools/python" scripts/build_wheel.py "$source" "$scratch/wheel"
install_and_try from-wheel "$scratch"/wheel/*.whl
cmp "$scratch/from-git.txt" "$scratch/from-wheel.txt"

install_into "$tools" --force-reinstall --no-deps "$scratch"/wheel/*.whl
# Without SCIPY_ARRAY_API, scikit-learn skips one of its checks.
SCIPY_ARRAY_API=1 TERMSIFT_BUILD=$tools "$tools/python" -m pytest tests/python "$@"
