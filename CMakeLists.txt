# This file and include/ are enough for a vendored copy. Each other part is used if it is there.
cmake_minimum_required(VERSION 3.16)

set(preflite_models_script "${CMAKE_CURRENT_LIST_DIR}/examples/cli/cmake/preflite-models.cmake")
if(NOT EXISTS "${preflite_models_script}")
  set(preflite_models_script "")
  function(preflite_add_models)
    message(FATAL_ERROR "preflite_add_models needs the command: copy preflite's examples/cli too")
  endfunction()
endif()

# As an ESP-IDF component, the library is its include folder.
if(COMMAND idf_component_register AND DEFINED COMPONENT_DIR AND COMPONENT_DIR STREQUAL CMAKE_CURRENT_LIST_DIR)
  idf_component_register(INCLUDE_DIRS include)
  if(preflite_models_script AND NOT CMAKE_BUILD_EARLY_EXPANSION)
    include("${preflite_models_script}")
  endif()
  return()
endif()

file(STRINGS include/preflite/version.hpp version REGEX "define PREFLITE_VERSION ")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(preflite VERSION ${version} LANGUAGES CXX
        DESCRIPTION "Reads .tflite models and checks them against their registered ops")

set(top_level OFF)
if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  set(top_level ON)
  set(CMAKE_CXX_EXTENSIONS OFF)
endif()
set(wants_cli OFF)
if(top_level AND EXISTS "${PROJECT_SOURCE_DIR}/examples/cli/CMakeLists.txt")
  set(wants_cli ON)
endif()
set(wants_tests OFF)
if(wants_cli AND EXISTS "${PROJECT_SOURCE_DIR}/tests/CMakeLists.txt")
  set(wants_tests ON)
endif()
option(PREFLITE_BUILD_CLI "Build the preflite command" ${wants_cli})
option(PREFLITE_BUILD_TESTS "Build the tests and examples; needs doctest" ${wants_tests})
option(PREFLITE_INSTALL "Add the install and CPack rules" ${top_level})

add_library(preflite INTERFACE)
add_library(preflite::preflite ALIAS preflite)
target_include_directories(preflite INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
target_compile_features(preflite INTERFACE cxx_std_14)

add_library(preflite_host INTERFACE)
add_library(preflite::host ALIAS preflite_host)
set_target_properties(preflite_host PROPERTIES EXPORT_NAME host)
target_link_libraries(preflite_host INTERFACE preflite)
target_compile_features(preflite_host INTERFACE cxx_std_17)

if(preflite_models_script)
  include("${preflite_models_script}")
endif()
if(PREFLITE_BUILD_CLI OR PREFLITE_BUILD_TESTS)
  add_subdirectory(examples/cli)
endif()
if(top_level)
  include(.cmake/derived-files.cmake OPTIONAL)
endif()
if(PREFLITE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(NOT PREFLITE_INSTALL)
  return()
endif()

# The installed package: headers, the command, CMake and pkg-config files, and CPack archives.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_dir "${CMAKE_INSTALL_DATADIR}/cmake/preflite")
install(DIRECTORY include/preflite DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(TARGETS preflite preflite_host EXPORT preflite INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
if(TARGET preflite_cli)
  install(TARGETS preflite_cli EXPORT preflite)
endif()
install(EXPORT preflite NAMESPACE preflite:: FILE preflite-targets.cmake DESTINATION "${package_dir}")

file(WRITE "${PROJECT_BINARY_DIR}/package/preflite-config.cmake" [[
include("${CMAKE_CURRENT_LIST_DIR}/preflite-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/preflite-models.cmake" OPTIONAL)
]])
# A program written against one release works with every later one, as the manual promises.
write_basic_package_version_file("${PROJECT_BINARY_DIR}/package/preflite-config-version.cmake"
                                 COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES "${PROJECT_BINARY_DIR}/package/preflite-config.cmake"
              "${PROJECT_BINARY_DIR}/package/preflite-config-version.cmake"
              ${preflite_models_script} DESTINATION "${package_dir}")

# Relative to the file itself, so that an unpacked archive works wherever it lies.
file(RELATIVE_PATH to_include "${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
file(WRITE "${PROJECT_BINARY_DIR}/package/preflite.pc" "Name: preflite
Description: ${PROJECT_DESCRIPTION}
Version: ${PROJECT_VERSION}
Cflags: -I\${pcfiledir}/${to_include}
")
install(FILES "${PROJECT_BINARY_DIR}/package/preflite.pc" DESTINATION "${CMAKE_INSTALL_DATADIR}/pkgconfig")
install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DOCDIR}" OPTIONAL)

if(top_level)
  set(CPACK_GENERATOR TGZ)
  include(CPack)
endif()
