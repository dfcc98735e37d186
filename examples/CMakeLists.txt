# This folder also builds by itself, against an installed Sori: cmake -S examples -B out && cmake --build out
cmake_minimum_required(VERSION 3.25)
if(NOT TARGET sori::sori)
  project(sori_examples LANGUAGES C CXX)
  find_package(sori REQUIRED)
endif()
set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)

# Each NAME.cpp or NAME.c becomes the program example_NAME. A NAME.cmake beside it can add to that target.
file(GLOB sources CONFIGURE_DEPENDS *.cpp *.c)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(example_${name} ${source})
  target_link_libraries(example_${name} PRIVATE sori::sori)
  include(${CMAKE_CURRENT_SOURCE_DIR}/${name}.cmake OPTIONAL)
endforeach()
