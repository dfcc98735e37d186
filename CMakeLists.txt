cmake_minimum_required(VERSION 3.25)
project(sori VERSION 0.1.0 DESCRIPTION "A game audio engine" LANGUAGES CXX)

option(SORI_BUILD_PROGRAMS "Build the sori command, the demo and the examples" ${PROJECT_IS_TOP_LEVEL})
option(SORI_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(SORI_BUILD_BENCH "Build the benchmarks" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
if(NOT MSVC)
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                      -Wno-missing-field-initializers)
endif()

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt CONFIG REQUIRED)

add_subdirectory(src)
if(SORI_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
