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
include("${CMAKE_CURRENT_LIST_DIR}/preflite-models.cmake")
]])
write_basic_package_version_file("${PROJECT_BINARY_DIR}/package/preflite-config-version.cmake"
                                 COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES "${PROJECT_BINARY_DIR}/package/preflite-config.cmake"
              "${PROJECT_BINARY_DIR}/package/preflite-config-version.cmake"
              "${CMAKE_CURRENT_LIST_DIR}/preflite-models.cmake" DESTINATION "${package_dir}")

# Relative to the file itself, so that an unpacked archive works wherever it lies.
file(RELATIVE_PATH to_include "${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
file(WRITE "${PROJECT_BINARY_DIR}/package/preflite.pc" "Name: preflite
Description: ${PROJECT_DESCRIPTION}
Version: ${PROJECT_VERSION}
Cflags: -I\${pcfiledir}/${to_include}
")
install(FILES "${PROJECT_BINARY_DIR}/package/preflite.pc" DESTINATION "${CMAKE_INSTALL_DATADIR}/pkgconfig")
install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DOCDIR}")

if(top_level)
  set(CPACK_GENERATOR TGZ)
  include(CPack)
endif()
