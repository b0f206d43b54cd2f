find_path(DOCTEST_DIR doctest/doctest.h HINTS "${PROJECT_BINARY_DIR}/doctest/usr/include")
if(NOT DOCTEST_DIR)
  message(STATUS "doctest was not found, so the tests are left out; tests/run sets it up")
  add_test(NAME doctest_is_missing_so_use_tests_run COMMAND "${CMAKE_COMMAND}" -E false)
  return()
endif()

add_library(test_main OBJECT support/main.cc)
target_include_directories(test_main SYSTEM PUBLIC "${DOCTEST_DIR}")
target_include_directories(test_main PUBLIC . ../examples/stand_in)
target_compile_definitions(test_main PUBLIC "SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")

function(add_suite name folder standard)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cc)
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE test_main preflite::preflite)
  set_target_properties(${name} PROPERTIES CXX_STANDARD ${standard})
  add_test(NAME ${name} COMMAND ${name})
endfunction()

# In one translation unit, the host headers are compiled once and not for each file, so no two files
# of such a suite may give a helper the same name. The files that are named open other namespaces.
function(compile_as_one name)
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  set_source_files_properties(${ARGN} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

set(models ../testdata/keyword_int8.tflite ../testdata/loop.tflite)
add_suite(device_tests device 14)
preflite_add_models(device_tests MODELS ${models})
add_suite(host_tests host 17)
compile_as_one(host_tests host/arena_recordings_test.cc host/device_parity_test.cc
               host/kernel_library_test.cc host/recordings_test.cc host/released_test.cc)

option(PREFLITE_TEST_SINGLE_HEADER "Also run the device tests against the single header" OFF)
if(PREFLITE_TEST_SINGLE_HEADER)
  add_suite(single_header_tests device 14)
  preflite_add_models(single_header_tests MODELS ${models} STRING)
  add_dependencies(single_header_tests single_header)
  target_include_directories(single_header_tests BEFORE PRIVATE "${PROJECT_BINARY_DIR}/single_header")
endif()

add_subdirectory(../examples examples)
if(CMAKE_CROSSCOMPILING OR NOT UNIX)
  return()
endif()

# These run the command, and the compiler, as users do.
add_suite(cli_tests cli 17)
compile_as_one(cli_tests cli/released_test.cc)
add_dependencies(cli_tests preflite_cli)
target_compile_definitions(cli_tests PRIVATE "PREFLITE_COMMAND=\"$<TARGET_FILE:preflite_cli>\""
                           "CXX_COMMAND=\"${CMAKE_CXX_COMPILER}\"")

set(PREFLITE_TFLM_LIBRARY "" CACHE FILEPATH "A TFLM that you have built for this machine")
set(PREFLITE_TFLM_CMSIS_NN_LIBRARY "" CACHE FILEPATH "The same with CMSIS-NN, for recording")
set(PREFLITE_TFLM_ESP_NN_LIBRARY "" CACHE FILEPATH "The same with ESP-NN, for recording")
set(PREFLITE_TFLM_INCLUDE_DIRS "" CACHE STRING "The include folders that it was built with")
if(PREFLITE_TFLM_LIBRARY)
  add_subdirectory(tflm)
endif()
