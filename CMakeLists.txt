cmake_minimum_required(VERSION 3.16)
project(termsift VERSION 0.1.0 LANGUAGES C CXX)

option(TERMSIFT_TESTS "Build the C tests and the example; needs cmocka" OFF)
option(TERMSIFT_PYTHON "Build the Python extension; needs Python's headers" OFF)
option(TERMSIFT_FUZZ "Build the fuzz targets; needs clang, and TERMSIFT_SANITIZE" OFF)
option(TERMSIFT_WERROR "Treat warnings as errors" OFF)
set(TERMSIFT_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
# One file is C++, for simdjson.
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# macOS declares lgamma_r only with _REENTRANT.
add_compile_definitions(_GNU_SOURCE _REENTRANT _FILE_OFFSET_BITS=64)
# Fused multiply-adds would make scores, and so ties, differ between processors.
add_compile_options(-ffp-contract=off)
# scripts/test-arm.sh reads this line.
set(warnings -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wvla -Wstrict-prototypes -Wmissing-prototypes)
set(cxx_warnings ${warnings})
list(FILTER cxx_warnings EXCLUDE REGEX prototypes)
add_compile_options("$<$<COMPILE_LANGUAGE:C>:${warnings}>"
                    "$<$<COMPILE_LANGUAGE:CXX>:${cxx_warnings};-fno-exceptions;-fno-rtti>")
# Whole constants are enumerators, and newer clangs would warn wherever one meets a double.
add_compile_options($<$<COMPILE_LANG_AND_ID:C,AppleClang,Clang>:-Wno-enum-float-conversion>)
if(TERMSIFT_WERROR)
  add_compile_options(-Werror)
endif()
if(TERMSIFT_SANITIZE)
  if(NOT CMAKE_C_COMPILER_ID STREQUAL CMAKE_CXX_COMPILER_ID)
    message(FATAL_ERROR "Sanitizers need one compiler family; with clang, set CMAKE_CXX_COMPILER=clang++")
  endif()
  # Their reports need only the line numbers, which compile faster than all debugging information.
  add_compile_options(-fsanitize=${TERMSIFT_SANITIZE} -fno-sanitize-recover=all -g1)
  # This check needs the sanitizers' C++ runtime, which a program in C does not link.
  add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,Clang>:-fno-sanitize=function>)
  add_link_options(-fsanitize=${TERMSIFT_SANITIZE})
  add_compile_definitions(HAS_SANITIZER)
endif()

find_package(Threads REQUIRED)
add_library(dependencies INTERFACE)
target_link_libraries(dependencies INTERFACE Threads::Threads m)

if(CMAKE_HOST_APPLE) # Homebrew keeps these two apart, since macOS has parts of them
  execute_process(COMMAND brew --prefix OUTPUT_VARIABLE brew OUTPUT_STRIP_TRAILING_WHITESPACE)
  list(APPEND CMAKE_PREFIX_PATH ${brew}/opt/icu4c ${brew}/opt/libarchive ${brew})
endif()

# depend_on(HEADER [LIBRARY]); not all of these have pkg-config or CMake files.
function(depend_on header)
  string(MAKE_C_IDENTIFIER ${header} name)
  find_path(${name}_FOLDER ${header} PATH_SUFFIXES lib${ARGN}) # Debian has libsvm/svm.h
  if(ARGN)
    find_library(${name}_LIBRARY ${ARGN})
  endif()
  if(NOT ${name}_FOLDER OR (ARGN AND NOT ${name}_LIBRARY))
    message(FATAL_ERROR "${header} or its library is missing; scripts/dependencies.sh names them all")
  endif()
  target_include_directories(dependencies SYSTEM INTERFACE ${${name}_FOLDER})
  target_link_libraries(dependencies INTERFACE ${${name}_LIBRARY})
endfunction()

depend_on(archive.h archive)
depend_on(brotli/decode.h brotlidec)
depend_on(expat.h expat)
depend_on(gmp.h gmp)
depend_on(libstemmer.h stemmer)
depend_on(lz4.h lz4)
depend_on(simdjson.h simdjson)
depend_on(svm.h svm)
depend_on(unicode/ubrk.h icuuc)
depend_on(utf8proc.h utf8proc)
depend_on(xlsxwriter.h xlsxwriter)
depend_on(xxhash.h)
depend_on(zlib.h z)
depend_on(zstd.h zstd)
if(APPLE)
  target_link_libraries(dependencies INTERFACE iconv)
endif()

# Hidden visibility is not enough: C++ templates, static libraries and the linker add symbols of their own.
# On macOS those do no harm, since each symbol is bound to the library that it was linked from.
function(export_only target pattern)
  if(NOT APPLE)
    set(list ${CMAKE_CURRENT_BINARY_DIR}/${target}.exports)
    file(GENERATE OUTPUT ${list} CONTENT "{ global: ${pattern}; local: *; };\n")
    target_link_options(${target} PRIVATE "LINKER:--version-script=${list}")
  endif()
endfunction()

set(d3 /usr/share/nodejs/d3/dist/d3.min.js)
if(DEFINED ENV{TERMSIFT_D3})
  set(d3 $ENV{TERMSIFT_D3})
endif()
set(TERMSIFT_D3 ${d3} CACHE FILEPATH "d3.min.js of D3 5, which the pages embed")
if(NOT EXISTS ${TERMSIFT_D3})
  message(FATAL_ERROR "D3 5 is missing; install node-d3, or set TERMSIFT_D3 to its d3.min.js")
endif()

# Sets `result` to C code that defines a NUL-terminated array with the file's bytes. It is not a
# string literal, since ISO C limits their length.
function(embed file array result)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} hex HEX)
  string(REGEX REPLACE "(..)" "'\\\\x\\1',\n" bytes "${hex}")
  set(${result} "static const char ${array}[] = {\n${bytes}0};\n" PARENT_SCOPE)
endfunction()

# For page.css, `#include "assets/page.css.h"` defines asset_page_css.
file(GLOB assets CONFIGURE_DEPENDS src/report/assets/*.*)
foreach(asset ${assets})
  get_filename_component(name ${asset} NAME)
  string(MAKE_C_IDENTIFIER asset_${name} array)
  embed(${asset} ${array} code)
  file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/generated/assets/${name}.h CONTENT "${code}")
endforeach()

embed(${TERMSIFT_D3} asset_d3 code)
string(REPLACE "static " "" code "${code}")
file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/generated/assets/d3.c CONTENT "${code}")

# The pages' content policy names each script by its SHA-256 in base 64, three digits to two.
set(base64 ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/)
list(FILTER assets INCLUDE REGEX "\\.js$")
foreach(script ${TERMSIFT_D3} ${assets})
  file(SHA256 ${script} hex)
  string(REGEX MATCHALL "..." triples "${hex}00")
  set(hash "")
  foreach(triple ${triples})
    foreach(part "/ 64" "% 64")
      math(EXPR digit "0x${triple} ${part}")
      string(SUBSTRING ${base64} ${digit} 1 digit)
      string(APPEND hash ${digit})
    endforeach()
  endforeach()
  string(SUBSTRING ${hash} 0 43 hash)
  string(APPEND script_hashes " 'sha256-${hash}='")
endforeach()
file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/generated/assets/script_hashes.h CONTENT
     "#define ASSET_SCRIPT_HASHES \"${script_hashes}\"\n")

# "assets/stop_lists.h" defines asset_stop_lists, with each language's name and file.
file(GLOB stop_lists CONFIGURE_DEPENDS src/text/stop_lists/*.txt)
foreach(stop_list ${stop_lists})
  get_filename_component(name ${stop_list} NAME_WE)
  embed(${stop_list} asset_${name} code)
  string(APPEND stop_list_names " ${name}")
  string(APPEND stop_list_arrays "${code}")
  string(APPEND stop_list_rows "{\"${name}\", asset_${name}},\n")
endforeach()
file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/generated/assets/stop_lists.h CONTENT
     "${stop_list_arrays}static const char *const asset_stop_lists[][2] = {\n${stop_list_rows}};\n")

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c src/*.cpp)
add_library(objects OBJECT ${library_sources} ${PROJECT_BINARY_DIR}/generated/assets/d3.c)
target_include_directories(objects PUBLIC include PRIVATE src ${PROJECT_BINARY_DIR}/generated)
target_compile_definitions(objects PRIVATE TERMSIFT_VERSION="${PROJECT_VERSION}")
target_link_libraries(objects PUBLIC dependencies)

add_library(termsift SHARED)
target_link_libraries(termsift PRIVATE objects)
target_include_directories(termsift INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
export_only(termsift termsift_*)
set_target_properties(termsift PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)

file(GLOB command_sources CONFIGURE_DEPENDS cli/*.c)
list(FILTER command_sources EXCLUDE REGEX "/main\\.c$")
add_library(command_objects OBJECT ${command_sources})
target_link_libraries(command_objects PRIVATE objects)

# The command holds the library's code, so that it can be copied anywhere alone.
add_executable(command cli/main.c)
target_link_libraries(command PRIVATE command_objects objects)
set_target_properties(command PROPERTIES OUTPUT_NAME termsift)

# A wheel has only what python/ installs, and a build with sanitizers is not for installing.
if(NOT SKBUILD AND NOT TERMSIFT_SANITIZE)
  add_subdirectory(packaging)
endif()

if(TERMSIFT_PYTHON)
  add_subdirectory(python)
endif()

if(TERMSIFT_FUZZ)
  # Tracing comparisons halves the speed, and makes a run depend on its addresses.
  target_compile_options(objects PRIVATE -fsanitize=fuzzer-no-link
                         -fno-sanitize-coverage=trace-cmp,stack-depth)
endif()
if(TERMSIFT_FUZZ OR (TERMSIFT_TESTS AND NOT APPLE)) # the harness needs Linux's memfd_create
  add_subdirectory(fuzz)
endif()

if(TERMSIFT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
