# A project that knows nothing of C++.
cmake_minimum_required(VERSION 3.25)
project(c_game LANGUAGES C)
find_package(sori 0.1 REQUIRED)
add_executable(game ${sori_DIR}/../../../share/doc/sori/examples/from_c.c)
target_link_libraries(game PRIVATE sori::sori)
