cmake_minimum_required(VERSION 3.22)
project(descry VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})

option(DESCRY_TESTS "Define the tests and the benchmark; the `tests` target builds them" ON)
option(DESCRY_FUZZ "Build the libFuzzer targets (needs Clang)" OFF)

include(cmake/toolchain.cmake)
include(cmake/targets.cmake)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(Boost 1.81 REQUIRED COMPONENTS json url)

descry_precompile(standard_headers Threads::Threads)
# Each folder states what it links; a folder's headers are visible only to those that link it.
descry_add_folders(src)
include(cmake/package.cmake)
if(DESCRY_TESTS)
  enable_testing()
  find_package(GTest REQUIRED)
  descry_precompile(test_headers GTest::gmock HEADERS <gmock/gmock.h> <random> OPTIONS -O0)
  add_custom_target(tests)
  descry_add_folders(tests)
  add_subdirectory(bench)
endif()
