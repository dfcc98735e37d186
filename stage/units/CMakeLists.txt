# Patterns, animations and units. They need no window.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(stage_units STATIC ${sources})
target_include_directories(stage_units PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(stage_units PUBLIC sori::sori fmt::fmt)
