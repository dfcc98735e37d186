# The project's own sounds are made by code. The demo and the stage share this much of it.
add_library(sori_synth STATIC track.cpp)
target_include_directories(sori_synth PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(sori_synth PUBLIC sori::sori)
