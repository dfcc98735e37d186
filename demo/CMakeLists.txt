# The two JSON files are compiled in, so that the program needs nothing beside it.
file(READ sounds.json SOUNDS_JSON)
file(READ timeline.json TIMELINE_JSON)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS sounds.json timeline.json)
configure_file(demo_texts.hpp.in demo_texts.hpp @ONLY)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(sori-demo ${sources})
target_include_directories(sori-demo PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(sori-demo PRIVATE sori_commands sori_synth)
