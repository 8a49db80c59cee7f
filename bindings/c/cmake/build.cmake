# One run of cargo makes both the shared and the static library.

find_program(QUADRILLE_CARGO cargo HINTS ENV CARGO_HOME "$ENV{HOME}/.cargo" PATH_SUFFIXES bin
             NO_CMAKE_FIND_ROOT_PATH)
if(NOT QUADRILLE_CARGO)
  message(FATAL_ERROR "quadrille is built with cargo, which was not found. Install Rust from "
                      "https://rustup.rs, or set QUADRILLE_CARGO to the program.")
endif()
cmake_path(REPLACE_FILENAME QUADRILLE_CARGO rustc OUTPUT_VARIABLE rustc)
execute_process(COMMAND "${rustc}" -vV OUTPUT_VARIABLE printed COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCH "host: ([^\r\n]*)" printed "${printed}")
set(host ${CMAKE_MATCH_1})

include("${CMAKE_CURRENT_LIST_DIR}/platform.cmake")
quadrille_rust_targets(rust_targets ${host})
quadrille_rust_flags(flags environment)
message(STATUS "quadrille is built for ${rust_targets}")

# An empty crate tells which system libraries Rust's own needs on this target.
foreach(target IN LISTS rust_targets)
  file(WRITE "${PROJECT_BINARY_DIR}/probe/probe.rs" "")
  execute_process(
    COMMAND "${rustc}" --target ${target} --crate-type staticlib --print native-static-libs probe.rs
    WORKING_DIRECTORY "${PROJECT_BINARY_DIR}/probe"
    ERROR_VARIABLE printed)
  file(REMOVE_RECURSE "${PROJECT_BINARY_DIR}/probe")
  if(NOT printed MATCHES "native-static-libs: ([^\r\n]*)")
    message(FATAL_ERROR "This project needs Rust's target ${target}. Install it with "
                        "`rustup target add ${target}`. ${rustc} said:\n${printed}")
  endif()
endforeach()
string(REPLACE " " ";" system_libraries "${CMAKE_MATCH_1}")
# The user's project picks the C runtime.
list(FILTER system_libraries EXCLUDE REGEX "^/defaultlib|msvcrt|^-lgcc_s$|^-lc$")

set(shared_file ${CMAKE_SHARED_LIBRARY_PREFIX}quadrille${CMAKE_SHARED_LIBRARY_SUFFIX})
set(static_file ${CMAKE_STATIC_LIBRARY_PREFIX}quadrille${CMAKE_STATIC_LIBRARY_SUFFIX})
set(import_file "")
if(WIN32)
  set(shared_file quadrille.dll)
  set(import_file ${CMAKE_STATIC_LIBRARY_PREFIX}quadrille.dll${CMAKE_STATIC_LIBRARY_SUFFIX})
endif()
set(files ${shared_file} ${static_file} ${import_file})

string(REGEX REPLACE "^dev$" debug profile_folder ${QUADRILLE_PROFILE})
set(commands "")
set(folders "")
foreach(target IN LISTS rust_targets)
  # Without --target, cargo shares what it has built for this machine.
  if(target STREQUAL host)
    set(target "")
  endif()
  cmake_path(APPEND QUADRILLE_CARGO_DIR ${target} ${profile_folder} OUTPUT_VARIABLE built)
  list(APPEND folders "${built}")
  list(APPEND commands
    COMMAND "${CMAKE_COMMAND}" -E env ${environment}
            "${QUADRILLE_CARGO}" rustc --locked --profile ${QUADRILLE_PROFILE} --lib
            --crate-type cdylib,staticlib --no-default-features
            $<$<BOOL:${QUADRILLE_IO}>:--features=io> $<$<BOOL:${QUADRILLE_TOWN}>:--features=town>
            $<$<BOOL:${target}>:--target=${target}> --target-dir "${QUADRILLE_CARGO_DIR}" -- ${flags})
endforeach()

# Several architectures of Apple's go into one file.
list(LENGTH folders count)
if(count GREATER 1)
  find_program(QUADRILLE_LIPO NAMES lipo llvm-lipo REQUIRED)
  set(built "${PROJECT_BINARY_DIR}/universal")
  file(MAKE_DIRECTORY "${built}")
  foreach(file IN LISTS files)
    list(TRANSFORM folders APPEND /${file} OUTPUT_VARIABLE slices)
    list(APPEND commands COMMAND "${QUADRILLE_LIPO}" -create ${slices} -output "${built}/${file}")
  endforeach()
endif()

list(TRANSFORM files PREPEND "${built}/")
add_custom_target(quadrille_cargo ALL ${commands}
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
