# Bullets from BulletML. They need no window.
find_package(EXPAT REQUIRED)
find_library(BULLETML_LIBRARY bulletml REQUIRED)
find_path(BULLETML_INCLUDE_DIR bulletml/bulletmlparser.h REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(stage_bullets STATIC ${sources})
target_include_directories(stage_bullets SYSTEM PRIVATE ${BULLETML_INCLUDE_DIR})
target_link_libraries(stage_bullets PUBLIC stage_units PRIVATE ${BULLETML_LIBRARY} EXPAT::EXPAT)
