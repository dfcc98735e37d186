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

# Makes the program NAME_tests from the calling folder's sources. Further arguments are libraries to link.
function(sori_add_tests name)
  sori_test_sources(sources *.cpp)
  add_executable(${name}_tests ${sources})
  target_link_libraries(${name}_tests PRIVATE test_support GTest::gmock_main ${ARGN})
  # Test bodies build several times faster unoptimised; the work is in the library and in test_support.
  target_compile_options(${name}_tests PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
  # UndefinedBehaviorSanitizer is for the library, and would make these take half as long again to compile.
  target_compile_options(${name}_tests PRIVATE $<$<CONFIG:Checked>:-fno-sanitize=undefined,float-cast-overflow>)
  if(SORI_WHOLE_SUITES)
    add_test(NAME ${name} COMMAND ${name}_tests)
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1")
  else()
    gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                         PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1")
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
