#!/bin/sh
# snapshot.sh FOLDER makes a git repository of the working tree, so that tests of installing see
# changes before they are committed. The tree itself need not be a repository.
set -eu
mkdir "$1"
tar -C "$(dirname "$0")/.." --exclude=./build --exclude=./.git -cf - . | tar -C "$1" --no-same-owner -xf -
git -C "$1" init --quiet
git -C "$1" add .
git -C "$1" -c user.name=test -c user.email=test@localhost -c commit.gpgsign=false \
    commit --quiet --message snapshot
