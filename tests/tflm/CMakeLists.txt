# The programs that link a real TFLM: `tflm_tests`, and a runner and a trial for each kernel
# library.
function(link_tflm name source library)
  add_executable(${name} ${source})
  target_compile_options(${name} PRIVATE -fno-rtti -w)
  target_compile_definitions(${name} PRIVATE TF_LITE_STATIC_MEMORY)
  target_include_directories(${name} BEFORE PRIVATE ${PREFLITE_TFLM_INCLUDE_DIRS})
  target_link_libraries(${name} PRIVATE preflite::host "${library}")
endfunction()

link_tflm(tflm_tests real_tflm_test.cc "${PREFLITE_TFLM_LIBRARY}")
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

function(add_runner kernels enumerator library)
  if(NOT library)
    return()
  endif()
  foreach(program run update_trial)
    link_tflm(${program}_${kernels} ${program}.cc "${library}")
    target_include_directories(${program}_${kernels} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
    target_compile_definitions(${program}_${kernels} PRIVATE LIBRARY=${enumerator} "SOURCE_DIR=\"\"")
    # It reads the interpreter's tensors and the resolver's names, which are private.
    target_compile_options(${program}_${kernels} PRIVATE -fno-access-control)
  endforeach()
endfunction()

add_runner(reference kReference "${PREFLITE_TFLM_LIBRARY}")
add_runner(cmsis_nn kCmsisNn "${PREFLITE_TFLM_CMSIS_NN_LIBRARY}")
add_runner(esp_nn kEspNn "${PREFLITE_TFLM_ESP_NN_LIBRARY}")

foreach(source write_case.cc arena/write_subjects.cc)
  get_filename_component(writer ${source} NAME_WE)
  add_executable(${writer} ${source})
  target_include_directories(${writer} PRIVATE ..)
  target_compile_definitions(${writer} PRIVATE "SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
  target_link_libraries(${writer} PRIVATE preflite::host)
endforeach()
