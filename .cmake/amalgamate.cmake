# cmake -DINPUT=<header> -DOUTPUT=<file> -P amalgamate.cmake
# Writes a header with each of its "quoted" includes put in place, once.
cmake_minimum_required(VERSION 3.16)

function(inline_includes path result)
  get_property(seen GLOBAL PROPERTY seen)
  set(text "")
  if(NOT path IN_LIST seen)
    set_property(GLOBAL APPEND PROPERTY seen "${path}")
    file(READ "${path}" text)
    get_filename_component(folder "${path}" DIRECTORY)
    string(REGEX MATCHALL "#include \"[^\"]+\"" lines "${text}")
    foreach(line IN LISTS lines)
      string(REGEX REPLACE "#include \"(.+)\"" "\\1" name "${line}")
      get_filename_component(included "${folder}/${name}" ABSOLUTE)
      inline_includes("${included}" body)
      string(REPLACE "${line}\n" "${body}" text "${text}")
    endforeach()
  endif()
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

inline_includes("${INPUT}" text)
file(WRITE "${OUTPUT}" "// preflite's device headers as one file. SPDX-License-Identifier: Apache-2.0\n${text}")
