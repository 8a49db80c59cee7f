# A user's project. It fetches quadrille from QUADRILLE_URL, or else finds it installed.
cmake_minimum_required(VERSION 3.21)
project(game C CXX)

if(QUADRILLE_URL)
  include(FetchContent)
  FetchContent_Declare(quadrille GIT_REPOSITORY ${QUADRILLE_URL} GIT_TAG main)
  FetchContent_MakeAvailable(quadrille)
else()
  find_package(quadrille 0.1 REQUIRED)
endif()

set(CMAKE_C_STANDARD 99)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_EXTENSIONS OFF)
# CMake would otherwise hide warnings in our headers.
set(CMAKE_NO_SYSTEM_FROM_IMPORTED ON)
add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror)

foreach(source grid.c features.c game.c grids.c handles.cpp)
  cmake_path(GET source STEM program)
  add_executable(${program} ${source})
  target_link_libraries(${program} PRIVATE quadrille::quadrille)
endforeach()
