# A user's project. It finds the unpacked archive through CMAKE_PREFIX_PATH.
cmake_minimum_required(VERSION 3.21)
project(game C CXX)

find_package(quadrille 0.1 REQUIRED)

set(CMAKE_C_STANDARD 99)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_EXTENSIONS OFF)
# CMake would otherwise hide warnings in our headers.
set(CMAKE_NO_SYSTEM_FROM_IMPORTED ON)
if(MSVC)
  add_compile_options(/W4)
else()
  add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror)
endif()
if(MINGW)
  add_link_options(-static-libgcc -static-libstdc++)
endif()
enable_testing()

foreach(source grid.c features.c game.c grids.c handles.cpp)
  cmake_path(GET source STEM program)
  add_executable(${program} ${source})
  target_link_libraries(${program} PRIVATE quadrille::quadrille)
  add_test(NAME ${program} COMMAND ${program})
endforeach()

if(WIN32 AND QUADRILLE_SHARED)
  add_custom_command(TARGET grid POST_BUILD COMMAND_EXPAND_LISTS
    COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_RUNTIME_DLLS:grid> $<TARGET_FILE_DIR:grid>)
  # It loads the library itself.
  add_executable(windows windows.c)
  target_include_directories(windows PRIVATE
    $<TARGET_PROPERTY:quadrille::shared,INTERFACE_INCLUDE_DIRECTORIES>)
  add_test(NAME windows COMMAND windows)
endif()
