find_package(CLI11 CONFIG REQUIRED)

# The table of scenes is a library, so that the tests and benchmarks have it too.
add_library(stage_scenes STATIC scenes.cpp session.cpp ../../cli/interrupt.cpp ../../cli/progress.cpp)
target_link_libraries(stage_scenes PUBLIC stage_libraries)

add_executable(sori-stage main.cpp)
target_compile_definitions(sori-stage PRIVATE SORI_VERSION="${PROJECT_VERSION}")
target_link_libraries(sori-stage PRIVATE stage_scenes CLI11::CLI11)
target_compile_options(sori-stage PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
add_dependencies(sori-stage stage_files)
install(TARGETS sori-stage COMPONENT stage EXCLUDE_FROM_ALL)
