file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
add_executable(preflite_cli ${sources})
add_executable(preflite::cli ALIAS preflite_cli)
target_link_libraries(preflite_cli PRIVATE preflite::host)
# The generator expression keeps multi-config generators from adding a folder.
set_target_properties(preflite_cli PROPERTIES OUTPUT_NAME preflite EXPORT_NAME cli
                      RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}>")
# As one translation unit, the library's inline functions are compiled once and not for each file.
set_target_properties(preflite_cli PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
# Unoptimized, that unit has more sections than a plain object file on Windows can hold.
if(MSVC)
  target_compile_options(preflite_cli PRIVATE /bigobj)
elseif(WIN32 OR CYGWIN)
  target_compile_options(preflite_cli PRIVATE -Wa,-mbig-obj)
endif()
# With no build type chosen, this is nearly as fast as -O3, and builds in half the time.
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES AND NOT MSVC)
  target_compile_options(preflite_cli PRIVATE -O1)
endif()
if(MINGW)
  target_link_options(preflite_cli PRIVATE -static)
endif()
