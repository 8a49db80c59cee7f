# Declares quadrille::shared, quadrille::static, and quadrille::quadrille, which is the one that
# QUADRILLE_SHARED picks. A build from source and an installed package both use this.
function(quadrille_add_targets)
  cmake_parse_arguments(PARSE_ARGV 0 arg GLOBAL "INCLUDE_DIR;SHARED;STATIC;IMPORT" SYSTEM_LIBRARIES)
  set(scope "")
  if(arg_GLOBAL)
    set(scope GLOBAL)
  endif()

  add_library(quadrille::shared SHARED IMPORTED ${scope})
  set_target_properties(quadrille::shared PROPERTIES
    IMPORTED_LOCATION "${arg_SHARED}"
    INTERFACE_INCLUDE_DIRECTORIES "${arg_INCLUDE_DIR}")
  cmake_path(GET arg_SHARED FILENAME name)
  if(WIN32)
    set_property(TARGET quadrille::shared PROPERTY IMPORTED_IMPLIB "${arg_IMPORT}")
  elseif(APPLE)
    set_property(TARGET quadrille::shared PROPERTY IMPORTED_SONAME "@rpath/${name}")
  else()
    set_property(TARGET quadrille::shared PROPERTY IMPORTED_SONAME "${name}")
  endif()

  add_library(quadrille::static STATIC IMPORTED ${scope})
  set_target_properties(quadrille::static PROPERTIES
    IMPORTED_LOCATION "${arg_STATIC}"
    INTERFACE_INCLUDE_DIRECTORIES "${arg_INCLUDE_DIR}"
    INTERFACE_LINK_LIBRARIES "${arg_SYSTEM_LIBRARIES}")

  add_library(quadrille::quadrille INTERFACE IMPORTED ${scope})
  if(QUADRILLE_SHARED OR (BUILD_SHARED_LIBS AND NOT DEFINED QUADRILLE_SHARED))
    target_link_libraries(quadrille::quadrille INTERFACE quadrille::shared)
  else()
    target_link_libraries(quadrille::quadrille INTERFACE quadrille::static)
  endif()
endfunction()
