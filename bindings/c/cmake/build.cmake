# One run of cargo makes both the shared and the static library.

find_program(QUADRILLE_CARGO cargo HINTS ENV CARGO_HOME "$ENV{HOME}/.cargo" PATH_SUFFIXES bin
             NO_CMAKE_FIND_ROOT_PATH)
if(NOT QUADRILLE_CARGO)
  message(FATAL_ERROR "quadrille is built with cargo, which was not found. Install Rust from "
                      "https://rustup.rs, or set QUADRILLE_CARGO to the program.")
endif()
cmake_path(REPLACE_FILENAME QUADRILLE_CARGO rustc OUTPUT_VARIABLE rustc)

set(target "")
if(QUADRILLE_RUST_TARGET)
  set(target --target ${QUADRILLE_RUST_TARGET})
elseif(CMAKE_CROSSCOMPILING)
  message(FATAL_ERROR "To cross-compile quadrille, set QUADRILLE_RUST_TARGET, such as "
                      "aarch64-linux-android, and install that target with `rustup target add`.")
endif()

# An empty crate tells which system libraries Rust's own needs on this target.
file(WRITE "${PROJECT_BINARY_DIR}/probe/probe.rs" "")
execute_process(
  COMMAND "${rustc}" ${target} --crate-type staticlib --print native-static-libs probe.rs
  WORKING_DIRECTORY "${PROJECT_BINARY_DIR}/probe"
  ERROR_VARIABLE printed)
file(REMOVE_RECURSE "${PROJECT_BINARY_DIR}/probe")
if(NOT printed MATCHES "native-static-libs: ([^\r\n]*)")
  message(FATAL_ERROR "${rustc} cannot build for this target:\n${printed}")
endif()
string(REPLACE " " ";" system_libraries "${CMAKE_MATCH_1}")
# The user's project picks the C runtime.
list(FILTER system_libraries EXCLUDE REGEX "^/defaultlib|msvcrt|^-lgcc_s$|^-lc$")

set(shared_file ${CMAKE_SHARED_LIBRARY_PREFIX}quadrille${CMAKE_SHARED_LIBRARY_SUFFIX})
set(static_file ${CMAKE_STATIC_LIBRARY_PREFIX}quadrille${CMAKE_STATIC_LIBRARY_SUFFIX})
set(import_file "")
set(link "")
if(WIN32)
  set(shared_file quadrille.dll)
  set(import_file ${CMAKE_STATIC_LIBRARY_PREFIX}quadrille.dll${CMAKE_STATIC_LIBRARY_SUFFIX})
elseif(APPLE)
  set(link -Clink-arg=-Wl,-install_name,@rpath/${shared_file})
else()
  set(link -Clink-arg=-Wl,-soname,${shared_file})
endif()
if(CMAKE_CROSSCOMPILING AND NOT MSVC)
  list(APPEND link "-Clinker=${CMAKE_C_COMPILER}")
  if(CMAKE_C_COMPILER_TARGET)
    list(APPEND link -Clink-arg=--target=${CMAKE_C_COMPILER_TARGET})
  endif()
endif()

cmake_path(APPEND QUADRILLE_CARGO_DIR ${QUADRILLE_RUST_TARGET} ship OUTPUT_VARIABLE built)
set(files ${shared_file} ${static_file} ${import_file})
list(TRANSFORM files PREPEND "${built}/")
add_custom_target(quadrille_cargo ALL
  COMMAND "${QUADRILLE_CARGO}" rustc --locked --profile ship --lib --crate-type cdylib,staticlib
          --no-default-features $<$<BOOL:${QUADRILLE_IO}>:--features=io>
          $<$<BOOL:${QUADRILLE_TOWN}>:--features=town> ${target}
          --target-dir "${QUADRILLE_CARGO_DIR}" -- ${link}
  BYPRODUCTS ${files}
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  COMMAND_EXPAND_LISTS USES_TERMINAL VERBATIM)

include("${CMAKE_CURRENT_LIST_DIR}/targets.cmake")
quadrille_add_targets(
  GLOBAL
  INCLUDE_DIR "${PROJECT_SOURCE_DIR}/include"
  SHARED "${built}/${shared_file}"
  STATIC "${built}/${static_file}"
  IMPORT "${built}/${import_file}"
  SYSTEM_LIBRARIES ${system_libraries})
add_dependencies(quadrille::shared quadrille_cargo)
add_dependencies(quadrille::static quadrille_cargo)
