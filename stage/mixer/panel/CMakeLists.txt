# The panel's sources are compiled as part of whatever links to it, and so against that program's own Dear ImGui.
add_library(sori_mixer_panel INTERFACE)
add_library(sori::mixer_panel ALIAS sori_mixer_panel)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
target_sources(sori_mixer_panel INTERFACE ${sources})
target_include_directories(sori_mixer_panel INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/include)
target_link_libraries(sori_mixer_panel INTERFACE sori::sori)
