# preflite_add_models(<target> MODELS <file>... [NAME <Name>] [TARGET <build>] [STRING]
#                     [CHECK <option>...])
#
# Generates these headers for <target>, again whenever a model changes, and fails the build if
# `preflite check` finds an error:
#   <stem>_model.h     for each model, the constexpr array <stem>_model
#   <Name>.h           the resolver type <Name> and Register<Name>(); the default is ModelOps
#   <Name>Set.h        the constexpr op set k<Name>, for preflite::register_ops
#   <Name>Arena.h      the arena's size, k<Name>ArenaBytes, and those for several models
# TARGET names the processor and kernel library, as --target does; without it, the arena is large
# enough for any. STRING writes the arrays as string literals. CHECK passes options to `preflite
# check`, which then runs in every build; those that describe the build also size the arena.
#
# The command must run on the build machine. It is PREFLITE_EXECUTABLE if that is set; else the one
# that is built or installed with the library; else it is built from source with the host's compiler.

set(PREFLITE_EXECUTABLE "" CACHE FILEPATH "A preflite command that runs on the build machine")
set(PREFLITE_HOST_CXX_COMPILER "" CACHE FILEPATH "The build machine's compiler, if not the default")
get_filename_component(_preflite_root "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
set_property(GLOBAL PROPERTY PREFLITE_SOURCE_ROOT "${_preflite_root}")

# Sets `command` and `depends` in the caller's scope.
function(_preflite_find_command)
  get_property(root GLOBAL PROPERTY PREFLITE_SOURCE_ROOT)
  set(imported OFF)
  if(TARGET preflite::cli)
    get_target_property(imported preflite::cli IMPORTED)
  endif()
  if(PREFLITE_EXECUTABLE)
    set(command "${PREFLITE_EXECUTABLE}")
    set(depends "${command}")
  elseif(TARGET preflite::cli AND (imported OR NOT CMAKE_CROSSCOMPILING))
    set(command "$<TARGET_FILE:preflite::cli>")
    set(depends preflite::cli "${command}")
  elseif(EXISTS "${root}/examples/cli/main.cc")
    set(folder "${CMAKE_BINARY_DIR}/preflite_host_tool")
    set(command "${folder}/preflite")
    if(CMAKE_HOST_WIN32)
      string(APPEND command .exe)
    endif()
    if(NOT TARGET preflite_host_tool)
      if(PREFLITE_HOST_CXX_COMPILER)
        set(compiler "-DCMAKE_CXX_COMPILER=${PREFLITE_HOST_CXX_COMPILER}")
      endif()
      include(ExternalProject)
      # An SDK's environment names its cross compiler, which must not reach this build.
      ExternalProject_Add(preflite_host_tool SOURCE_DIR "${root}" BINARY_DIR "${folder}"
        CONFIGURE_COMMAND "${CMAKE_COMMAND}" -E env --unset=CXX --unset=CXXFLAGS --unset=LDFLAGS
          --unset=CMAKE_TOOLCHAIN_FILE "${CMAKE_COMMAND}" -S "${root}" -B "${folder}"
          -G "${CMAKE_GENERATOR}" -DCMAKE_BUILD_TYPE=None -DPREFLITE_BUILD_TESTS=OFF ${compiler}
        BUILD_COMMAND "${CMAKE_COMMAND}" --build "${folder}" --parallel 2
        INSTALL_COMMAND "" BUILD_ALWAYS ON BUILD_BYPRODUCTS "${command}" EXCLUDE_FROM_ALL ON)
    endif()
    set(depends preflite_host_tool "${command}")
  else()
    message(FATAL_ERROR "preflite was installed without its command: set PREFLITE_EXECUTABLE")
  endif()
  set(command "${command}" PARENT_SCOPE)
  set(depends "${depends}" PARENT_SCOPE)
endfunction()

# Picks, from the options of `preflite check` that follow, those that move the arena's size, and the
# files that they name.
function(_preflite_options_of_build options_name files_name)
  set(options "")
  set(files "")
  set(before "")
  foreach(word IN LISTS ARGN)
    if(before MATCHES "^(--target|--probe|--custom|-D|-U)$"
       OR word MATCHES "^((--target|--probe|--custom)(=|$)|-D|-U)")
      list(APPEND options "${word}")
    endif()
    if(before STREQUAL "--probe" OR word MATCHES "^--probe=")
      string(REGEX REPLACE "^--probe=" "" file "${word}")
      get_filename_component(file "${file}" ABSOLUTE)
      list(APPEND files "${file}")
    endif()
    set(before "${word}")
  endforeach()
  set(${options_name} "${options}" PARENT_SCOPE)
  set(${files_name} "${files}" PARENT_SCOPE)
endfunction()

function(preflite_add_models target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "STRING" "NAME;TARGET" "MODELS;CHECK")
  if(NOT arg_MODELS OR arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "usage: preflite_add_models(<target> MODELS <file>... "
                        "[NAME <Name>] [TARGET <build>] [STRING] [CHECK <option>...])")
  endif()
  if(NOT arg_NAME)
    set(arg_NAME ModelOps)
  endif()
  if(arg_STRING)
    set(form --string)
  endif()
  _preflite_find_command()
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}_models")
  set(headers "${folder}/${arg_NAME}.h" "${folder}/${arg_NAME}Set.h"
              "${folder}/${arg_NAME}Arena.h")
  set(models "")
  set(embed "")
  foreach(model IN LISTS arg_MODELS)
    get_filename_component(model "${model}" ABSOLUTE)
    get_filename_component(stem "${model}" NAME_WLE)
    string(MAKE_C_IDENTIFIER "${stem}_model" array)
    if("${folder}/${array}.h" IN_LIST headers)
      message(FATAL_ERROR "two models of ${target} would both be called ${array}: rename one")
    endif()
    list(APPEND models "${model}")
    list(APPEND headers "${folder}/${array}.h")
    list(APPEND embed COMMAND "${command}" embed "${model}" --name ${array} ${form}
                      -o "${folder}/${array}.h")
  endforeach()
  set(target_option "")
  if(arg_TARGET)
    set(target_option --target "${arg_TARGET}")
  endif()
  _preflite_options_of_build(build_options probes ${target_option} ${arg_CHECK})
  set(check COMMAND "${command}" check ${models} ${target_option} ${arg_CHECK})
  if(DEFINED arg_CHECK)
    # The options may name sources, folders and checkouts, in which any file may change or appear.
    # No list of dependencies could hold that, and the check takes milliseconds.
    add_custom_target(${target}_${arg_NAME}_check ${check} DEPENDS ${models} ${depends}
      WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
      COMMENT "Checking the models of ${target}" VERBATIM)
    list(APPEND depends ${target}_${arg_NAME}_check)
    set(check "")
  endif()
  add_custom_command(OUTPUT ${headers} DEPENDS ${models} ${probes} ${depends}
    ${check}
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
    ${embed}
    COMMAND "${command}" resolver ${models} --name ${arg_NAME} -o "${folder}/${arg_NAME}.h"
    COMMAND "${command}" resolver ${models} --op-set --name k${arg_NAME}
            -o "${folder}/${arg_NAME}Set.h"
    COMMAND "${command}" memory ${models} ${build_options} --header --name k${arg_NAME}Arena
            -o "${folder}/${arg_NAME}Arena.h"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "Embedding the models of ${target}" VERBATIM)
  # A target of their own lets <target> be defined in another folder.
  add_custom_target(${target}_${arg_NAME} DEPENDS ${headers})
  add_dependencies(${target} ${target}_${arg_NAME})
  target_include_directories(${target} PRIVATE "${folder}")
endfunction()
