# Writes the device headers as a package for Arduino, PlatformIO, Zephyr and ESP-IDF. It needs no
# compiler.
#   cmake [-DOUTPUT=<folder>] -P examples/packages/write.cmake     The default is build/packages.
cmake_minimum_required(VERSION 3.16)

set(here "${CMAKE_CURRENT_LIST_DIR}")
get_filename_component(root "${here}/../.." ABSOLUTE)
if(NOT OUTPUT)
  set(OUTPUT "${root}/build/packages")
endif()
get_filename_component(OUTPUT "${OUTPUT}" ABSOLUTE)
# A package is made here and then moved, so that none is ever half-written.
set(drafts "${OUTPUT}/.preflite-drafts")

file(STRINGS "${root}/include/preflite/version.hpp" VERSION REGEX "define PREFLITE_VERSION ")
string(REGEX MATCH "[0-9.]+" VERSION "${VERSION}")
set(DESCRIPTION "Checks a .tflite model against TFLite Micro's kernels, ops and arena")

file(READ "${root}/testdata/keyword_int8.tflite" MODEL_BYTES HEX)
string(REPEAT "." 32 sixteen_bytes)
string(REGEX REPLACE "(${sixteen_bytes})" "\\1\n" MODEL_BYTES "${MODEL_BYTES}")
string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," MODEL_BYTES "${MODEL_BYTES}")

# Copies the files of `kind`, with the headers in `headers` and the example's shared sources in
# `example`. It fills in each NAME.in as NAME.
function(draft kind headers example)
  set(package "${drafts}/${kind}/preflite")
  file(COPY "${here}/${kind}/" "${root}/LICENSE" DESTINATION "${package}")
  file(COPY "${root}/include/preflite" DESTINATION "${package}/${headers}"
       REGEX "/preflite/host$" EXCLUDE PATTERN "*.md" EXCLUDE)
  file(COPY "${here}/shared/report.hpp" "${here}/shared/model.h.in" ${ARGN} DESTINATION "${package}/${example}")
  file(GLOB_RECURSE templates "${package}/*.in")
  foreach(template IN LISTS templates)
    string(REGEX REPLACE "\\.in$" "" filled "${template}")
    configure_file("${template}" "${filled}" @ONLY)
    file(REMOVE "${template}")
  endforeach()
endfunction()

function(publish draft name)
  file(REMOVE_RECURSE "${OUTPUT}/${name}")
  file(RENAME "${draft}" "${OUTPUT}/${name}")
  message(STATUS "Wrote ${OUTPUT}/${name}")
endfunction()

function(publish_archive kind folder name)
  file(GLOB entries RELATIVE "${drafts}/${folder}" "${drafts}/${folder}/*")
  execute_process(COMMAND "${CMAKE_COMMAND}" -E tar ${kind} "${drafts}/${name}" ${ARGN} -- ${entries}
                  WORKING_DIRECTORY "${drafts}/${folder}" RESULT_VARIABLE failure)
  if(failure)
    file(REMOVE_RECURSE "${drafts}")
    message(FATAL_ERROR "${OUTPUT}/${name} cannot be written")
  endif()
  publish("${drafts}/${name}" "${name}")
endfunction()

file(REMOVE_RECURSE "${drafts}")
draft(arduino src examples/CheckModel)
draft(platformio include examples/check_model/src "${here}/shared/main.cc")
draft(zephyr include samples/check_model/src "${here}/shared/main.cc")
draft(esp-idf include examples/check_model/main)
publish_archive(cf arduino "preflite-${VERSION}-arduino.zip" --format=zip)
publish_archive(czf platformio/preflite "preflite-${VERSION}-platformio.tar.gz")
# These two take a package's name from its folder.
publish("${drafts}/zephyr" "preflite-${VERSION}-zephyr")
publish("${drafts}/esp-idf" "preflite-${VERSION}-esp-idf")
file(REMOVE_RECURSE "${drafts}")
