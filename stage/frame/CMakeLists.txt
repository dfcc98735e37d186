file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(stage_frame STATIC ${sources})
target_include_directories(stage_frame PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(stage_frame PUBLIC sori::sori fmt::fmt SDL2::SDL2 PkgConfig::imgui PkgConfig::stb)
pkg_check_modules(fontconfig REQUIRED IMPORTED_TARGET GLOBAL fontconfig)
target_link_libraries(stage_frame PRIVATE PkgConfig::fontconfig)
target_compile_definitions(stage_frame PUBLIC SDL_MAIN_HANDLED)
# It includes the window system's headers, whose macros take many common names.
set_source_files_properties(key_timer.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
