#!/bin/sh
# test-debian.sh MIRROR [SUITE], as root, proves the instructions on a minimal Debian: `make demo`,
# `make deb` and `make test` in one new root, and the package in another that has built nothing.
set -eu
cd "$(dirname "$0")/.."
mirror=${1:?usage: test-debian.sh MIRROR [SUITE]}
suite=${2:-stable}
scripts/dependencies.sh git debootstrap
scratch=$(mktemp -d)
trap 'rm -rf --one-file-system "$scratch"' EXIT
trap 'exit 1' HUP INT TERM

# inside ROOT COMMANDS. Mounts are made only in namespaces that end with their command, so the
# removal above cannot meet one.
inside() {
    echo "== $1: $2"
    unshare --mount sh -ec 'mount -t proc proc "$0/proc"; mount --rbind /dev "$0/dev"; exec chroot "$0" "$@"' \
        "$scratch/$1" env -i HOME=/root PATH=/usr/sbin:/usr/bin:/sbin:/bin \
        ${JOBS:+"JOBS=$JOBS"} ${http_proxy:+"http_proxy=$http_proxy"} sh -ec "cd /srv; $2"
}

unshare --mount debootstrap --variant=minbase --include=make "$suite" "$scratch/builder" "$mirror"
cp -a "$scratch/builder" "$scratch/user"
scripts/snapshot.sh "$scratch/builder/srv/termsift"

inside builder 'cd termsift; make demo'
inside builder 'cd termsift; make deb; if command -v python3; then exit 1; fi'

cp "$scratch"/builder/srv/termsift/build/termsift_*.deb "$scratch/user/srv/termsift.deb"
inside user 'apt-get update -qq; apt install -y -qq ./termsift.deb; if command -v cc; then exit 1; fi'
inside user 'ldconfig -p | grep libtermsift.so.0'
inside user 'termsift select /usr/share/doc/termsift/examples/support-messages.csv -k 3 | grep refund'

inside builder 'cd termsift; make test'
echo "== passed"
