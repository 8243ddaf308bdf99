#!/bin/sh
# Builds against musl, and runs the C tests on it. Debian has the other libraries only as built for
# glibc, so tests/musl/glibc_names.c gives them the few functions that musl lacks.
set -eu
cd "$(dirname "$0")/.."
scripts/dependencies.sh build test musl
prefix=$PWD/build/musl/prefix
scripts/library-files.sh "$prefix" build test

# libstdc++ asks for glibc's loader by this name, so musl's loads these functions instead.
musl-gcc -shared -fPIC -fno-builtin -o "$prefix/lib/ld-linux-x86-64.so.2" tests/musl/glibc_names.c

# The C++ file is compiled with glibc's headers, as simdjson was, but everything is linked with musl.
make --no-print-directory BUILD=build/musl CMAKE_FLAGS="-DCMAKE_C_COMPILER=musl-gcc \
    -DCMAKE_PREFIX_PATH='$prefix' -DCMAKE_BUILD_TYPE=None -DTERMSIFT_TESTS=ON -DTERMSIFT_WERROR=ON \
    -DCMAKE_CXX_STANDARD_LIBRARIES=-specs=/usr/lib/x86_64-linux-musl/musl-gcc.specs \
    -DCMAKE_BUILD_RPATH='$prefix/lib;/usr/lib/x86_64-linux-gnu' \
    -DCMAKE_EXE_LINKER_FLAGS=-Wl,--allow-shlib-undefined"
readelf --program-headers build/musl/termsift | grep -q ld-musl
cd build/musl
ctest --output-on-failure --parallel "$(getconf _NPROCESSORS_ONLN)"
