# A new user's project. It takes Sori from SORI_GIT or SORI_FOLDER if one is given, or else from an install.
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)
enable_testing()

if(SORI_GIT)
  include(FetchContent)
  FetchContent_Declare(sori GIT_REPOSITORY ${SORI_GIT} GIT_TAG ${SORI_COMMIT})
  FetchContent_MakeAvailable(sori)
elseif(SORI_FOLDER)
  # Built where FetchContent builds it, so that trying one after the other compiles it once.
  add_subdirectory(${SORI_FOLDER} _deps/sori-build)
else()
  find_package(sori 0.1 REQUIRED)
endif()

add_executable(game game.cpp)
target_link_libraries(game PRIVATE sori::sori)
install(TARGETS game)

function(expect_only_the_library folder)
  get_property(targets DIRECTORY ${folder} PROPERTY BUILDSYSTEM_TARGETS)
  list(REMOVE_ITEM targets game sori)
  if(targets)
    message(FATAL_ERROR "Sori added targets to the game: ${targets}")
  endif()
  get_property(children DIRECTORY ${folder} PROPERTY SUBDIRECTORIES)
  foreach(child IN LISTS children)
    expect_only_the_library(${child})
  endforeach()
endfunction()
expect_only_the_library(${PROJECT_SOURCE_DIR})

foreach(setting CMAKE_BUILD_TYPE CMAKE_CXX_STANDARD CMAKE_RUNTIME_OUTPUT_DIRECTORY CMAKE_INSTALL_LIBDIR CMAKE_UNITY_BUILD
        CMAKE_C_COMPILER_LOADED BUILD_SHARED_LIBS BUILD_TESTING CPACK_GENERATOR)
  if(${setting})
    message(FATAL_ERROR "Sori set the game's ${setting} to ${${setting}}")
  endif()
endforeach()
