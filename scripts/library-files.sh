#!/bin/sh
# library-files.sh PREFIX GROUP... links the headers and shared objects of the groups' Debian packages
# into PREFIX. A compiler for another C library can then use them without meeting glibc's.
set -eu
prefix=$1
shift
mkdir -p "$prefix/include" "$prefix/lib"
files=$(dpkg --listfiles $("$(dirname "$0")/dependencies.sh" libraries "$@"))
arch=$(cc -print-multiarch)
ln -sf $(echo "$files" | grep -Ex "/usr/include(/$arch)?/[^/]+" | grep -v "$arch$") "$prefix/include"
ln -sf $(echo "$files" | grep -Ex "/usr/lib(/$arch)?/[^/]+\.so") "$prefix/lib"
