# The extension module. `pip install` sets the SKBUILD_ variables; without them this makes a package
# in the build folder that links to the sources, for PYTHONPATH.
find_package(Python 3.9 REQUIRED COMPONENTS Interpreter Development.Module)

file(GLOB extension_sources CONFIGURE_DEPENDS src/*.c)
Python_add_library(_native MODULE WITH_SOABI ${extension_sources})
target_link_libraries(_native PRIVATE objects)
# Only the module's entry is exported, so that a libtermsift in the same process cannot interfere.
export_only(_native PyInit__native)

# The limited API has had buffers since 3.11.
if(SKBUILD_SABI_COMPONENT OR (NOT SKBUILD AND Python_VERSION VERSION_GREATER_EQUAL 3.11))
  target_compile_definitions(_native PRIVATE Py_LIMITED_API=0x030B0000)
  set_target_properties(_native PROPERTIES SUFFIX .abi3.so)
endif()

if(SKBUILD)
  install(TARGETS _native DESTINATION termsift COMPONENT python)
  install(TARGETS command DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT python)
else()
  set_target_properties(_native PROPERTIES LIBRARY_OUTPUT_DIRECTORY termsift)
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/termsift)
  file(GLOB modules CONFIGURE_DEPENDS termsift/*.py)
  foreach(module ${modules})
    get_filename_component(name ${module} NAME)
    file(CREATE_LINK ${module} ${CMAKE_CURRENT_BINARY_DIR}/termsift/${name} SYMBOLIC)
  endforeach()
endif()
