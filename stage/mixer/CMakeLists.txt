add_subdirectory(panel)
stage_add_library(mixer)
target_link_libraries(stage_mixer PRIVATE sori::mixer_panel)
# Privately, so that the panel is compiled once. Its header is for the tests too.
target_include_directories(stage_mixer PUBLIC panel/include)
