# The programs that link a real TFLM: `tflm_tests`, and `record`, which rewrites the recordings.
function(link_tflm name source)
  add_executable(${name} ${source})
  target_compile_options(${name} PRIVATE -fno-rtti -w)
  target_compile_definitions(${name} PRIVATE TF_LITE_STATIC_MEMORY)
  target_include_directories(${name} BEFORE PRIVATE ${PREFLITE_TFLM_INCLUDE_DIRS})
  target_link_libraries(${name} PRIVATE preflite::host "${PREFLITE_TFLM_LIBRARY}")
endfunction()

link_tflm(tflm_tests real_tflm_test.cc)
target_link_libraries(tflm_tests PRIVATE test_main)
preflite_add_models(tflm_tests MODELS ../../testdata/keyword_int8.tflite ../../testdata/loop.tflite)
add_test(NAME tflm_tests COMMAND tflm_tests)

# The methods to record come from TFLM's own header, never from preflite's entries.
find_file(TFLM_RESOLVER_HEADER tensorflow/lite/micro/micro_mutable_op_resolver.h
          PATHS ${PREFLITE_TFLM_INCLUDE_DIRS} NO_DEFAULT_PATH)
file(READ "${TFLM_RESOLVER_HEADER}" header)
string(REGEX MATCHALL "TfLiteStatus Add[A-Za-z0-9]+" methods "${header}")
list(FILTER methods EXCLUDE REGEX " Add(Builtin|Custom)$")
list(TRANSFORM methods REPLACE "TfLiteStatus (.+)" "ADD_METHOD(\\1)\n")
file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/add_methods.inc" ${methods})

link_tflm(record record.cc)
target_include_directories(record PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_compile_definitions(record PRIVATE "SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
# The resolver does not tell the name of a custom op that it holds.
target_compile_options(record PRIVATE -fno-access-control)
