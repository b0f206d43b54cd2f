# The examples: part of the tests, or a project of their own that also builds for Cortex-M.
#   cmake -S examples -B build/m4 --toolchain cortex_m/toolchain.cmake -DCPU=cortex-m4
cmake_minimum_required(VERSION 3.16)
if(NOT TARGET preflite::preflite)
  project(preflite_examples CXX)
  enable_testing()
  add_subdirectory(.. preflite)
endif()
set(models "${CMAKE_CURRENT_SOURCE_DIR}/../testdata")

function(add_example name folder expected_output)
  add_executable(${name} ${folder}/main.cc ${CORTEX_M_STARTUP})
  target_link_libraries(${name} PRIVATE preflite::preflite)
  target_include_directories(${name} PRIVATE stand_in)
  set_target_properties(${name} PROPERTIES CXX_STANDARD 14)
  add_test(NAME ${name} COMMAND ${name} ${ARGN})
  set_tests_properties(${name} PROPERTIES PASS_REGULAR_EXPRESSION "${expected_output}")
endfunction()

add_example(boot_check boot_check "^ok\n$")
preflite_add_models(boot_check MODELS ${models}/keyword_int8.tflite CHECK --arena 8K)

add_example(boot_check_missing boot_check
            "^DEPTHWISE_CONV_2D is not registered .subgraph 0, node 1.\nSOFTMAX is not registered .subgraph 0, node 4.\n$")
target_compile_definitions(boot_check_missing PRIVATE FORGET_OPS)
preflite_add_models(boot_check_missing MODELS ${models}/keyword_int8.tflite)

# TFLM was measured to need 1,824 bytes on Cortex-M, and 2,408 on a 64-bit host.
add_example(compile_time_resolver compile_time_resolver "^5 ops in (1824|2408) bytes: ok\n$")
preflite_add_models(compile_time_resolver MODELS ${models}/keyword_int8.tflite STRING
                    TARGET cortex-m4+reference)

add_example(model_update model_update
            "^refused: cut off.*\nrefused: LEAKY_RELU is not.*\nrefused: CONV_2D has output 0 stored with.*\n\
refused: input 0: wrong type\nrefused: the arena is too small: the model needs (1824|2408) bytes\n\
accepted: 4816 bytes, in an arena of (1824|2408)\n$")
preflite_add_models(model_update MODELS ${models}/keyword_int8.tflite ${models}/loop.tflite
                    ${models}/keyword_int8_retrained.tflite ${models}/keyword_int8_leaky.tflite)

if(NOT CORTEX_M_STARTUP)
  # 8 x 6 x 8 outputs, each from a 3 x 3 window.
  add_example(host_tool host_tool "^CONV_2D: 3456 MACs\n" ${models}/keyword_int8.tflite)
  target_link_libraries(host_tool PRIVATE preflite::host)
endif()
