# A project that knows nothing of C++, with the C example as its game.c. It takes Sori from SORI_FOLDER if that is
# given, or else from an install.
cmake_minimum_required(VERSION 3.25)
project(c_game LANGUAGES C)

if(SORI_FOLDER)
  add_subdirectory(${SORI_FOLDER} _deps/sori-build)
else()
  find_package(sori 0.1 REQUIRED)
endif()

add_executable(game game.c)
target_link_libraries(game PRIVATE sori::sori)
