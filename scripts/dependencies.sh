#!/bin/sh
# Makes sure of what the named groups need; packages_of lists them. On Debian and Ubuntu it
# installs what is missing; elsewhere it names it, on macOS as Homebrew does.
# `python` prints the interpreter for the tests, and `libraries GROUP...` the groups' -dev packages.
set -eu

if [ "$(uname)" = Darwin ] && brew=$(brew --prefix 2>/dev/null); then
    export CPATH="$brew/opt/icu4c/include:$brew/opt/libarchive/include:$brew/include${CPATH:+:$CPATH}"
fi

packages_of() {
    case $1 in
    build) echo gcc g++ libc6-dev make cmake libarchive-dev libstemmer-dev libutf8proc-dev \
        libgmp-dev libsvm-dev libxxhash-dev libsimdjson-dev zlib1g-dev libzstd-dev liblz4-dev \
        libbrotli-dev libexpat1-dev libxlsxwriter-dev libicu-dev node-d3 ;;
    test) echo libcmocka-dev liblinear-tools lrslib zstd python3-pytest python3-pytest-xdist \
        python3-numpy python3-scipy python3-sklearn python3-mpmath python3-regex \
        python3-snowballstemmer python3-xxhash python3-openpyxl python3-xlsxwriter ;;
    tools) echo python3-venv ;;
    python-headers) echo python3-dev ;;
    git) echo git ;;
    released) echo libyajl-dev ;;
    deb) echo dpkg-dev file ;;
    musl) echo musl-tools ;;
    micromamba) ;; # Debian has none
    debootstrap) echo debootstrap ;;
    packages) echo lintian man-db pkg-config zsh ;;
    java) echo default-jre-headless ;;
    bench) echo fasttext liblinear-tools lrslib time ;;
    lint) echo clang-tidy tidy ;;
    browser) echo chromium chromium-driver python3-selenium ;;
    fuzz) echo clang libclang-rt-dev llvm ;;
    arm) echo gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user ;;
    *) echo "unknown group: $1" >&2 && exit 2 ;;
    esac
}

homebrew_packages="brotli cmake gmp icu4c libarchive libsvm libxlsxwriter lz4 simdjson snowball utf8proc xxhash zstd"

describe() {
    case $1 in
    build) echo "compilers for C11 and C++17, CMake 3.16, and the development files of Brotli," \
        "Expat, GMP, ICU, libarchive, libstemmer, LIBSVM, libxlsxwriter, LZ4, simdjson 3," \
        "utf8proc, xxHash, zlib and zstd; and d3.min.js of D3 5, with its path in TERMSIFT_D3" ;;
    test) echo "cmocka, LIBLINEAR (as liblinear-train and liblinear-predict), lrs, zstd, and Python 3" \
        "with pytest, pytest-xdist, numpy, scipy, scikit-learn, mpmath, regex, snowballstemmer," \
        "xxhash, openpyxl and XlsxWriter" ;;
    tools) echo "Python 3.11 or later with venv" ;;
    python-headers) echo "Python's development files" ;;
    git) echo git ;;
    released) echo "the development files of YAJL 2, for the released sources" ;;
    deb) echo "dpkg-shlibdeps and file, on Debian or Ubuntu" ;;
    debootstrap) echo debootstrap ;;
    musl) echo musl-gcc ;;
    micromamba) echo "micromamba, for a compiler from conda-forge" ;;
    packages) echo "lintian, man, pkg-config and zsh" ;;
    java) echo "Java 17 or 21, for Spark" ;;
    bench) echo "fastText, LIBLINEAR (as liblinear-train), lrs and GNU time" ;;
    lint) echo "clang-tidy and HTML Tidy" ;;
    browser) echo "Chromium, its chromedriver, and Selenium for Python" ;;
    fuzz) echo "clang with libFuzzer and the sanitizers' runtime" ;;
    arm) echo "aarch64-linux-gnu-gcc with its C library, and qemu-aarch64" ;;
    esac
}

has_headers() {
    for header; do echo "#include <$header>"; done | ${CC:-cc} ${CFLAGS:-} -E - >/dev/null 2>&1
}

find_python() {
    for python in /usr/bin/python3 python3; do
        if "$python" -c 'import importlib.util as u, sys; sys.exit(not all(map(u.find_spec,
            """pytest xdist numpy scipy sklearn mpmath regex snowballstemmer xxhash openpyxl
            xlsxwriter""".split())))' 2>/dev/null
        then
            echo "$python"
            return
        fi
    done
    return 1
}

is_present() {
    case $1 in
    build) command -v cmake && [ -f "${TERMSIFT_D3:-/usr/share/nodejs/d3/dist/d3.min.js}" ] &&
        has_headers archive.h brotli/decode.h expat.h gmp.h libstemmer.h lz4.h \
            unicode/ubrk.h utf8proc.h xlsxwriter.h xxhash.h zlib.h zstd.h &&
        { has_headers libsvm/svm.h || has_headers svm.h; } &&
        echo '#include <simdjson.h>' | ${CXX:-c++} ${CXXFLAGS:-} -std=c++17 -x c++ -M - ;;
    test) has_headers cmocka.h && command -v liblinear-train && command -v lrs &&
        command -v zstd && find_python ;;
    tools) python3 -c 'import ensurepip, venv' ;;
    python-headers) python3 -c 'import os, sysconfig
os.stat(sysconfig.get_path("include") + "/Python.h")' ;;
    git) command -v git ;;
    released) has_headers yajl/yajl_parse.h ;;
    deb) command -v dpkg-shlibdeps && command -v file ;;
    debootstrap) command -v debootstrap ;;
    musl) command -v musl-gcc ;;
    micromamba) command -v micromamba ;;
    packages) command -v lintian && command -v mandb && command -v pkg-config && command -v zsh ;;
    java) java -version ;;
    bench) command -v fasttext && command -v liblinear-train && command -v lrs && env time --version ;;
    lint) command -v clang-tidy && command -v tidy ;;
    browser) command -v chromedriver && "$(find_python)" -c 'import selenium' ;;
    fuzz) echo 'int LLVMFuzzerTestOneInput(void) { return 0; }' |
        clang++ -fsanitize=fuzzer,address -x c -o /dev/null - ;;
    arm) (CC=aarch64-linux-gnu-gcc && has_headers stdio.h) && command -v qemu-aarch64 ;;
    esac >/dev/null 2>&1
}

if [ "${1:-}" = python ]; then
    find_python
    exit
fi

if [ "${1:-}" = libraries ]; then
    shift
    for group; do packages_of "$group"; done | tr ' ' '\n' | grep -e '-dev$' | grep -vx libc6-dev
    exit
fi

missing=
for group; do
    is_present "$group" || missing="$missing $group"
done
[ -n "$missing" ] || exit 0

for group in $missing; do
    if ! command -v apt-get >/dev/null || [ -z "$(packages_of "$group")" ]; then
        echo "Please install $(describe "$group")." >&2
        if [ "$group" = build ] && [ "$(uname)" = Darwin ]; then
            echo "Homebrew has all but D3: brew install $homebrew_packages" >&2
        fi
        is_left_to_user=1
    fi
done
[ -z "${is_left_to_user:-}" ] || exit 1
packages=$(for group in $missing; do packages_of "$group"; done | tr '\n' ' ')
as_root=
if [ "$(id -u)" != 0 ]; then
    as_root=sudo
    command -v sudo >/dev/null || { echo "Please run as root: apt-get install $packages" >&2 && exit 1; }
fi
echo "Installing what is missing of: $packages" >&2
$as_root apt-get update -qq || echo "Trying with the package lists as they are." >&2
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $packages >&2
