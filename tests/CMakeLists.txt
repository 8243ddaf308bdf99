find_path(cmocka_FOLDER cmocka.h)
find_library(cmocka_LIBRARY cmocka)
if(NOT cmocka_FOLDER OR NOT cmocka_LIBRARY)
  message(FATAL_ERROR "cmocka is missing; scripts/dependencies.sh names all that the tests need")
endif()

function(add_c_test name)
  add_executable(test_${name} test_${name}.c)
  target_include_directories(test_${name} SYSTEM PRIVATE ${cmocka_FOLDER})
  target_link_libraries(test_${name} PRIVATE ${cmocka_LIBRARY} ${ARGN})
  add_test(NAME ${name} COMMAND test_${name} ${${name}_arguments})
endfunction()

add_c_test(kernels objects)
target_include_directories(test_kernels PRIVATE ${PROJECT_SOURCE_DIR}/src)
set_tests_properties(kernels PROPERTIES SKIP_RETURN_CODE 77)

foreach(name cgroups internals string_set threads)
  add_c_test(${name} objects)
  target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
endforeach()

# These see only what a user's program sees: the header and the shared library.
add_c_test(api termsift Threads::Threads)
add_c_test(jobs termsift)
add_c_test(models termsift Threads::Threads)
target_include_directories(test_models SYSTEM PRIVATE ${xxhash_h_FOLDER})
add_c_test(polytopes termsift)
if(TERMSIFT_SANITIZE STREQUAL thread)
  set(allocations_arguments "*on threads")
endif()
add_library(sample_files OBJECT sample_files.c)
target_include_directories(sample_files SYSTEM PRIVATE ${cmocka_FOLDER})
target_link_libraries(sample_files PUBLIC termsift dependencies ${CMAKE_DL_LIBS})
include(CheckSymbolExists)
check_symbol_exists(__GLIBC__ stdlib.h has_glibc)
if(has_glibc) # the failing allocator is built on its allocator
  add_c_test(allocations sample_files)
  target_sources(test_allocations PRIVATE failing_allocator.c)
  target_compile_definitions(test_allocations PRIVATE PARQUET="${CMAKE_CURRENT_SOURCE_DIR}/parquet/")
endif()
add_c_test(damage sample_files)
if(TERMSIFT_SANITIZE STREQUAL thread) # it starts no thread
  set_tests_properties(damage PROPERTIES DISABLED ON)
endif()
# test_stemmer_versions.py preloads this.
add_library(other_libstemmer SHARED other_libstemmer.c)
target_include_directories(other_libstemmer SYSTEM PRIVATE ${libstemmer_h_FOLDER})
target_link_libraries(other_libstemmer PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(other_libstemmer PROPERTIES C_VISIBILITY_PRESET default)

add_executable(top_terms ${PROJECT_SOURCE_DIR}/examples/top_terms.c)
target_link_libraries(top_terms PRIVATE termsift)

# CTest ignores the exit status of a test whose output it matches, so the shell prints it.
add_test(NAME example COMMAND sh -c "\"$0\"; echo status $?" $<TARGET_FILE:top_terms>)
set_tests_properties(example PROPERTIES PASS_REGULAR_EXPRESSION
  "^billing: charged \\(1.000\\)\nbilling: card \\(0.311\\)\n.*shipping: parcel \\(1.000\\)\n.*status 0\n$")
