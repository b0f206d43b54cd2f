# Targets that are built only when asked for: `single_header`, `wheel` and `api_docs`.
file(GLOB_RECURSE device_headers CONFIGURE_DEPENDS include/preflite/*.hpp)
list(FILTER device_headers EXCLUDE REGEX "/include/preflite/host/")
set(PREFLITE_SINGLE_HEADER "${PROJECT_BINARY_DIR}/single_header/preflite/preflite.hpp")
add_custom_command(OUTPUT "${PREFLITE_SINGLE_HEADER}"
  COMMAND "${CMAKE_COMMAND}" "-DINPUT=${PROJECT_SOURCE_DIR}/include/preflite/tflm.hpp"
          "-DOUTPUT=${PREFLITE_SINGLE_HEADER}" -P "${CMAKE_CURRENT_LIST_DIR}/amalgamate.cmake"
  DEPENDS ${device_headers} "${CMAKE_CURRENT_LIST_DIR}/amalgamate.cmake" VERBATIM)
add_custom_target(single_header DEPENDS "${PREFLITE_SINGLE_HEADER}")

find_package(Python3 3.9 QUIET COMPONENTS Interpreter)
set(PREFLITE_WHEEL_PLATFORM "" CACHE STRING "The wheel's platform tag, if not this machine's")
if(TARGET preflite_cli AND Python3_FOUND)
  add_custom_target(wheel
    COMMAND "${Python3_EXECUTABLE}" "${PROJECT_SOURCE_DIR}/examples/python/write_wheel.py" "$<TARGET_FILE:preflite_cli>"
            ${PROJECT_VERSION} "${PROJECT_BINARY_DIR}/dist" "--platform=${PREFLITE_WHEEL_PLATFORM}"
    DEPENDS preflite_cli VERBATIM)
elseif(TARGET preflite_cli)
  add_custom_target(wheel
    COMMAND "${CMAKE_COMMAND}" -E echo "the wheel needs Python 3.9 or later; install it, and run cmake again"
    COMMAND "${CMAKE_COMMAND}" -E false VERBATIM)
endif()

find_package(Doxygen QUIET)
if(DOXYGEN_FOUND)
  set(DOXYGEN_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/api_docs")
  set(DOXYGEN_FILE_PATTERNS *.hpp)
  set(DOXYGEN_EXCLUDE_PATTERNS */detail/* */tables/*)
  set(DOXYGEN_EXCLUDE_SYMBOLS detail PREFLITE_*_HPP_)
  set(DOXYGEN_MACRO_EXPANSION YES)
  set(DOXYGEN_EXPAND_ONLY_PREDEF YES)
  set(DOXYGEN_PREDEFINED PREFLITE_HAS_CXX14 PREFLITE_BORROWED= PREFLITE_DANGLES= PREFLITE_INLINE=
                         PREFLITE_NOINLINE=)
  set(DOXYGEN_STRIP_FROM_PATH "${PROJECT_SOURCE_DIR}/include")
  set(DOXYGEN_STRIP_FROM_INC_PATH "${PROJECT_SOURCE_DIR}/include")
  set(DOXYGEN_JAVADOC_AUTOBRIEF YES)
  set(DOXYGEN_HAVE_DOT NO)
  set(DOXYGEN_QUIET YES)
  set(DOXYGEN_WARN_IF_UNDOCUMENTED YES)
  set(DOXYGEN_WARN_AS_ERROR FAIL_ON_WARNINGS)
  doxygen_add_docs(api_docs include)
endif()
