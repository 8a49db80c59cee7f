# Installs both libraries, the headers, a CMake package and a pkg-config file. The prefix may be
# moved afterward.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/quadrille)
set(shared_dir ${CMAKE_INSTALL_LIBDIR})
if(WIN32)
  set(shared_dir ${CMAKE_INSTALL_BINDIR})
  install(FILES "${built}/${import_file}" TYPE LIB)
endif()
install(PROGRAMS "${built}/${shared_file}" DESTINATION ${shared_dir})
install(FILES "${built}/${static_file}" TYPE LIB)
install(FILES include/quadrille.h include/quadrille.hpp TYPE INCLUDE)
install(FILES LICENSE-APACHE LICENSE-MIT TYPE DOC)

configure_package_config_file(
  "${CMAKE_CURRENT_LIST_DIR}/quadrille-config.cmake.in" quadrille-config.cmake
  INSTALL_DESTINATION ${package_dir}
  PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR shared_dir
  NO_SET_AND_CHECK_MACRO NO_CHECK_REQUIRED_COMPONENTS_MACRO)
write_basic_package_version_file(quadrille-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES "${PROJECT_BINARY_DIR}/quadrille-config.cmake"
              "${PROJECT_BINARY_DIR}/quadrille-config-version.cmake"
              "${CMAKE_CURRENT_LIST_DIR}/targets.cmake"
        DESTINATION ${package_dir})

file(RELATIVE_PATH to_include
     "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
list(JOIN system_libraries " " private_libraries)
configure_file("${CMAKE_CURRENT_LIST_DIR}/quadrille.pc.in" quadrille.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/quadrille.pc" DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
