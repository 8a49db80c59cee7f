# cmake -P platforms.cmake: what cargo is told, given the variables that each toolchain sets.
cmake_minimum_required(VERSION 3.21)
include("${CMAKE_CURRENT_LIST_DIR}/../cmake/platform.cmake")

# expect(PATTERN SYSTEM [VARIABLE=VALUE]...): the pattern is for "targets | flags | environment".
function(expect pattern CMAKE_SYSTEM_NAME)
  set(WIN32 OFF)
  set(APPLE OFF)
  if(CMAKE_SYSTEM_NAME STREQUAL "Windows")
    set(WIN32 ON)
  elseif(CMAKE_SYSTEM_NAME MATCHES "Darwin|iOS")
    set(APPLE ON)
  endif()
  set(CMAKE_C_COMPILER /bin/cc)
  set(CMAKE_SYSTEM_PROCESSOR x86_64)
  foreach(setting IN LISTS ARGN)
    string(REGEX MATCH "^([^=]*)=(.*)" setting "${setting}")
    string(REPLACE "," ";" ${CMAKE_MATCH_1} "${CMAKE_MATCH_2}")
  endforeach()
  quadrille_rust_targets(targets x86_64-unknown-linux-gnu)
  quadrille_rust_flags(flags environment)
  string(REPLACE ";" " " told "${targets} | ${flags} | ${environment}")
  if(NOT told MATCHES "^${pattern}")
    message(SEND_ERROR "${CMAKE_SYSTEM_NAME} ${ARGN} gives '${told}', not '${pattern}'")
  endif()
endfunction()

if(UNKNOWN)
  expect("" ${UNKNOWN} CMAKE_CROSSCOMPILING=ON)
  return()
endif()

expect("x86_64-unknown-linux-gnu .*-Clinker=/bin/cc .*soname" Linux)
expect("x86_64-unknown-linux-gnu .*-Clinker=gcc " Linux CMAKE_C_COMPILER_ARG1=gcc)
expect("i686-unknown-linux-gnu " Linux CMAKE_SIZEOF_VOID_P=4)
expect("aarch64-unknown-linux-gnu .*--sysroot=/pi" Linux
       CMAKE_CROSSCOMPILING=ON CMAKE_SYSTEM_PROCESSOR=aarch64 CMAKE_SYSROOT=/pi)
expect("riscv64gc-unknown-linux-gnu " Linux QUADRILLE_RUST_TARGET=riscv64gc-unknown-linux-gnu)

expect("x86_64-pc-windows-msvc .*crt-static" Windows CMAKE_C_COMPILER_ARCHITECTURE_ID=x64)
expect("i686-pc-windows-msvc " Windows CMAKE_C_COMPILER_ARCHITECTURE_ID=X86)
expect("aarch64-pc-windows-msvc " Windows CMAKE_C_COMPILER_ARCHITECTURE_ID=ARM64)
expect("x86_64-pc-windows-gnu " Windows MINGW=ON CMAKE_SYSTEM_PROCESSOR=AMD64)
expect("x86_64-pc-windows-gnullvm " Windows MINGW=ON CMAKE_C_COMPILER_ID=Clang)
expect("i686-pc-windows-gnu " Windows
       MINGW=ON CMAKE_SYSTEM_PROCESSOR= CMAKE_C_COMPILER=/bin/i686-w64-mingw32-gcc)

expect("aarch64-apple-darwin .*@rpath" Darwin CMAKE_SYSTEM_PROCESSOR=arm64)
expect("aarch64-apple-darwin x86_64-apple-darwin .* MACOSX_DEPLOYMENT_TARGET=11.0" Darwin
       CMAKE_OSX_ARCHITECTURES=arm64,x86_64 CMAKE_OSX_DEPLOYMENT_TARGET=11.0)
expect("aarch64-apple-ios .* IPHONEOS_DEPLOYMENT_TARGET=13.0" iOS
       CMAKE_OSX_ARCHITECTURES=arm64 CMAKE_OSX_DEPLOYMENT_TARGET=13.0)
expect("aarch64-apple-ios-sim " iOS CMAKE_OSX_ARCHITECTURES=arm64 CMAKE_OSX_SYSROOT=iphonesimulator)

expect("aarch64-linux-android .*--target=aarch64-none-linux-android21 .*max-page-size=16384" Android
       CMAKE_ANDROID_ARCH_ABI=arm64-v8a CMAKE_C_COMPILER_ID=Clang
       CMAKE_C_COMPILER_TARGET=aarch64-none-linux-android21)
expect("armv7-linux-androideabi " Android CMAKE_ANDROID_ARCH_ABI=armeabi-v7a)

execute_process(COMMAND "${CMAKE_COMMAND}" -DUNKNOWN=Haiku -P "${CMAKE_CURRENT_LIST_FILE}"
                RESULT_VARIABLE failed ERROR_VARIABLE said)
if(NOT failed OR NOT said MATCHES "QUADRILLE_RUST_TARGET")
  message(SEND_ERROR "an unknown system must stop the configuration, and gives: ${said}")
endif()
