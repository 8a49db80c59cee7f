# Builds the crate with cargo and gives the target quadrille::quadrille. See docs/c.md.
cmake_minimum_required(VERSION 3.21)

file(STRINGS Cargo.toml version REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9.]+" version "${version}")
project(quadrille VERSION ${version} DESCRIPTION "Grids for games" LANGUAGES C)

option(QUADRILLE_SHARED "quadrille::quadrille is the shared library" ${BUILD_SHARED_LIBS})
option(QUADRILLE_IO "Include pictures and file formats" ON)
option(QUADRILLE_TOWN "Include the built-in tiles, the town grower and the sea" ON)
option(QUADRILLE_INSTALL "Add install rules" ${PROJECT_IS_TOP_LEVEL})
set(QUADRILLE_RUST_TARGET "" CACHE STRING "The Rust target, if not the one that suits the C compiler")
set(QUADRILLE_PROFILE ship CACHE STRING "The cargo profile")
set(QUADRILLE_CARGO_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds")

include(bindings/c/cmake/build.cmake)
if(QUADRILLE_INSTALL)
  include(bindings/c/cmake/install.cmake)
endif()
