# Bullets from BulletML. They need no window.
find_package(EXPAT REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(stage_bullets STATIC ${sources})
target_link_libraries(stage_bullets PUBLIC stage_units PRIVATE ${SORI_BULLETML} EXPAT::EXPAT)
