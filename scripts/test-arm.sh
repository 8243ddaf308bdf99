#!/bin/sh
# Tests and lints the NEON kernels on any processor, with a cross compiler and QEMU.
set -eu
cd "$(dirname "$0")/.."
scripts/dependencies.sh arm lint
warnings=$(sed -n 's/^set(warnings \(.*\))$/\1/p' CMakeLists.txt)
flags="-std=c11 -O3 -D_GNU_SOURCE -Iinclude -Isrc ${warnings:?} -Werror"
mkdir -p build/arm

aarch64-linux-gnu-gcc $flags -static -o build/arm/test_kernels \
    tests/test_kernels.c src/simd/*.c
qemu-aarch64 build/arm/test_kernels
clang-tidy --quiet src/simd/kernels_neon.c -- --target=aarch64-linux-gnu $flags
