find_package(GTest CONFIG REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)
include(GoogleTest)

# The calling folder's sources that match a pattern. Those named pulse_* start a sound server, which needs Linux.
function(sori_test_sources result pattern)
  file(GLOB sources CONFIGURE_DEPENDS ${pattern})
  if(NOT LINUX)
    list(FILTER sources EXCLUDE REGEX "/pulse_[^/]*$")
  endif()
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

sori_test_sources(support_sources support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test_support PUBLIC sori::sori fmt::fmt GTest::gmock rapidcheck ${CMAKE_DL_LIBS})
target_compile_definitions(test_support PUBLIC SORI_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
if(WIN32)
  target_compile_definitions(test_support PUBLIC _USE_MATH_DEFINES)
  # Unoptimised, a suite has more sections than an ordinary Windows object file can hold.
  target_compile_options(test_support PUBLIC $<IF:$<BOOL:${MSVC}>,/bigobj,-Wa$<COMMA>-mbig-obj>)
endif()
# The trap redefines C library functions, so it must not meet their declarations.
set_source_files_properties(support/trap.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

option(SORI_WHOLE_SUITES "Run each suite as one process, where starting one takes longer than most tests" OFF)
set(SORI_PROPERTY_CASES 100 CACHE STRING "How many random cases each property test tries")

add_library(test_suite INTERFACE)
target_link_libraries(test_suite INTERFACE test_support GTest::gmock_main)
# Test bodies build several times faster unoptimised; the work is in the library and in test_support.
target_compile_options(test_suite INTERFACE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
# UndefinedBehaviorSanitizer is for the library, and would make these take half as long again to compile.
target_compile_options(test_suite INTERFACE $<$<CONFIG:Checked>:-fno-sanitize=undefined,float-cast-overflow>)

# The suites share one precompiled header, which g++ accepts although their definitions differ. A build that is not a
# unity build goes without, and so shows a missing include.
if(CMAKE_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT CMAKE_CROSSCOMPILING
   AND NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
  file(CONFIGURE OUTPUT empty.cpp CONTENT "")
  add_library(test_headers OBJECT ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
  target_link_libraries(test_headers PRIVATE test_suite)
  target_precompile_headers(test_headers PRIVATE <algorithm> <cmath> <filesystem> <fstream> <random> <thread> <fmt/core.h>
                            <gmock/gmock.h> <rapidcheck.h> <sori/engine.hpp>)
endif()

# Makes the program NAME_tests from the calling folder's sources. Further arguments are libraries to link.
function(sori_add_tests name)
  sori_test_sources(sources *.cpp)
  add_executable(${name}_tests ${sources})
  target_link_libraries(${name}_tests PRIVATE test_suite ${ARGN})
  if(TARGET test_headers)
    target_precompile_headers(${name}_tests REUSE_FROM test_headers)
  endif()
  set(environment "RC_PARAMS=seed=1 max_success=${SORI_PROPERTY_CASES}")
  if(SORI_WHOLE_SUITES)
    add_test(NAME ${name} COMMAND ${name}_tests)
    # With a cost, the suites start before the short tests, which then fill the gaps at the end.
    set_tests_properties(${name} PROPERTIES ENVIRONMENT ${environment} COST 1)
  else()
    gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES ENVIRONMENT ${environment})
  endif()
endfunction()

set(SORI_SKIPPED_SUITES "" CACHE STRING "Folders of tests to leave out")
file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  cmake_path(GET folder FILENAME name)
  if(NOT name IN_LIST SORI_SKIPPED_SUITES)
    add_subdirectory(${folder})
  endif()
endforeach()
