#!/bin/sh
# wheel-libraries.sh PREFIX gathers what the wheels are built with: a compiler for glibc 2.28, the
# Pythons, and Debian's libraries in a form that needs no newer glibc.
set -eu
scripts=$(realpath "$(dirname "$0")")
"$scripts/dependencies.sh" build deb micromamba
rm -rf "$1"
"$scripts/library-files.sh" "$1" build
cd "$1"
system=/usr/lib/$(cc -print-multiarch)

create() {
    name=$1
    shift
    micromamba create --quiet --yes --channel conda-forge --prefix "$PWD/$name" "$@"
}
create compiler gxx=12 sysroot_linux-64=2.28 ccache
for version in 3.9 3.10 3.11; do create "python$version" "python=$version" pip; done
cc="$PWD/compiler/bin/gcc -O2 -fPIC -Iinclude"
cp "$scripts/../packaging/wheel/toolchain.cmake" .

# A shared library is tied to the versions of glibc's functions that it was linked with; a static one is not.
for name in archive expat icuuc lzma svm zstd; do
    rm -f "lib/lib$name.so"
    objcopy --redefine-sym stdout=near_stdout --redefine-sym stderr=near_stderr \
        --redefine-sym __timezone=near_timezone --redefine-sym tzname=near_tzname \
        "$system/lib$name.a" "lib/lib$name.a"
done
ln -s "$system/libbz2.so" "$system/libnettle.so" lib
$cc -c "$scripts/../packaging/wheel/glue.c"
ar rcs lib/libglue.a glue.o

# Debian has no static libxlsxwriter, so this compiles its source package.
mkdir -p source/lists/partial
(
    cd source
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
        'Origin: Debian' 'Identifier: Packages' | sort -u >sources.list
    apt="apt-get -qq -o Dir::Etc::SourceList=$PWD/sources.list -o Dir::Etc::SourceParts=-"
    apt="$apt -o Dir::State::Lists=$PWD/lists -o Dir::Cache=$PWD"
    $apt update
    $apt source "$(dpkg-query --show -f '${source:Package}=${source:Version}' libxlsxwriter-dev)"
    cd libxlsxwriter-*/
    $cc -w -DUSE_NO_MD5 -DNOCRYPT -I../../include -c src/*.c third_party/tmpfileplus/*.c \
        third_party/minizip/ioapi.c third_party/minizip/zip.c
    ar rcs ../../lib/libxlsxwriter.a ./*.o
)
rm lib/libxlsxwriter.so

# Of ICU's 30 MB of data, finding words takes only the break rules, the dictionaries and NFKC.
symbol=$(nm --format=just-symbols "$system/libicudata.a" | grep '^icudt.*_dat$')
data=${symbol%_dat}l.dat
ar p "$system/libicudata.a" >all.o
objcopy -O binary --only-section=.rodata all.o "$data"
PATH=$PATH:/usr/sbin
icupkg --list "$data" | grep -vE '^brkitr/|^nfkc\.nrm$' >unused.txt
icupkg --remove unused.txt "$data"
genccode --quiet --assembly gcc --entrypoint "${symbol%_dat}" --filename words "$data"
rm lib/libicudata.so
$cc -c words.[sS]
ar rcs lib/libicudata.a words.o
rm -r ./*.o words.[sS] unused.txt "$data" source
