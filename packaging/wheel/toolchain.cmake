# scripts/wheel-libraries.sh copies this into the prefix that it makes.
set(prefix ${CMAKE_CURRENT_LIST_DIR})
set(CMAKE_PREFIX_PATH ${prefix})
set(CMAKE_C_COMPILER ${prefix}/compiler/bin/gcc)
set(CMAKE_CXX_COMPILER ${prefix}/compiler/bin/g++)
# The wheels for the three Pythons differ only in the extension's own files.
set(CMAKE_C_COMPILER_LAUNCHER ${prefix}/compiler/bin/ccache)
set(CMAKE_CXX_COMPILER_LAUNCHER ${prefix}/compiler/bin/ccache)
# What the static libraries need. ICU needs a newer libstdc++ than the standard allows a wheel to expect.
set(CMAKE_CXX_STANDARD_LIBRARIES "-L'${prefix}/lib' -lbz2 -licudata -llzma -lnettle \
-lz -lzstd -lglue -ldl -static-libstdc++ -Wl,--exclude-libs,ALL,--allow-shlib-undefined")
