#!/bin/sh
# Makes the Debian package, in the build folder. CPack adds scripts that call ldconfig, where Debian
# asks for the trigger alone, so they are taken out again.
set -eu
rm -rf termsift_*.deb unpacked-deb
cpack
dpkg-deb --raw-extract termsift_*.deb unpacked-deb
rm unpacked-deb/DEBIAN/postinst unpacked-deb/DEBIAN/postrm
dpkg-deb --root-owner-group --build unpacked-deb termsift_*.deb
rm -r unpacked-deb
