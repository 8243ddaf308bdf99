#!/bin/sh
# Compiles and links the library, the command and the C tests for macOS on Arm, with Zig's clang and
# its copy of Apple's headers. Nothing is run. The libraries' headers are Debian's, and their
# functions are left undefined.
set -eu
cd "$(dirname "$0")/.."
scripts/dependencies.sh build test
prefix=$PWD/build/macos/prefix
zig=$(echo "$PWD"/build/zig/lib/*/site-packages/ziglang/zig)

scripts/library-files.sh "$prefix" build test
for library in "$prefix"/lib/*.so "$prefix/lib/libiconv.so"; do
    "$zig" ar rc --format=darwin "${library%.so}.a"
    rm -f "$library"
done

flags="-target aarch64-macos -O0 -g0 -fno-sanitize=undefined"
CC="$zig cc" CXX="$zig c++" CFLAGS=$flags CXXFLAGS=$flags LDFLAGS="-L$prefix/lib -Wl,-undefined,dynamic_lookup" \
    cmake -S . -B build/macos --log-level=WARNING -DCMAKE_SYSTEM_NAME=Darwin -DCMAKE_SYSTEM_PROCESSOR=arm64 \
    -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_BUILD_TYPE=None -DCMAKE_CROSSCOMPILING_EMULATOR=true \
    -DCMAKE_INSTALL_NAME_TOOL=true -DTERMSIFT_TESTS=ON -DTERMSIFT_WERROR=ON
cmake --build build/macos --parallel "${JOBS:-$(getconf _NPROCESSORS_ONLN)}" -- --silent --no-print-directory --keep-going
echo "Compiled for macOS"
