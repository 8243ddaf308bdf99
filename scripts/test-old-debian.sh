#!/bin/sh
# test-old-debian.sh [PYTEST_ARGUMENT...], as root and after `make wheel`, installs the wheel in a minimal
# Debian 11, with its own Python 3.9 and glibc 2.31, and runs tests/python there without Spark.
# MIRROR replaces debootstrap's default.
set -eu
cd "$(dirname "$0")/.."
scripts/dependencies.sh git debootstrap
root=$(mktemp -d)
trap 'rm -rf --one-file-system "$root"' EXIT
trap 'exit 1' HUP INT TERM

unshare --mount debootstrap --variant=minbase --include=python3-venv bullseye "$root" ${MIRROR:-} >/dev/null
scripts/snapshot.sh "$root/srv/termsift"
cp -a build/manylinux/compiler/*/sysroot/lib64/ "$root/srv/glibc-2.28"
# The pinned versions need a newer Python.
build/manylinux/python3.9/bin/python -m pip download --quiet --dest "$root/srv/wheels" --only-binary :all: \
    --platform manylinux_2_28_x86_64 --platform manylinux_2_27_x86_64 --platform manylinux2014_x86_64 \
    build/wheel/*-cp39-*.whl $(sed 's/==.*//' scripts/python-tests.txt)

# Mounts are made only in a namespace that ends with its command, so the removal above cannot meet one.
unshare --mount sh -ec 'mount -t proc proc "$0/proc"; mount --rbind /dev "$0/dev"; exec chroot "$0" "$@"' \
    "$root" env -i HOME=/root LANG=C.UTF-8 PATH=/srv/venv/bin:/usr/bin:/bin sh -ec '
    cd /srv/termsift
    python3 -m venv /srv/venv
    pip install --quiet --no-index --no-compile /srv/wheels/*.whl

    command=$(echo /srv/venv/lib/*/site-packages/termsift.scripts/termsift)
    LD_BIND_NOW=1 /srv/glibc-2.28/ld-2.28.so --library-path /srv/glibc-2.28 "$command" \
        select examples/support-messages.csv --quiet | grep -q refund
    echo "The command runs on glibc 2.28"

    SCIPY_ARRAY_API=1 TERMSIFT_BUILD=/srv/venv/bin python -m pytest tests/python \
        --ignore=tests/python/test_spark.py "$@"' sh "$@"
