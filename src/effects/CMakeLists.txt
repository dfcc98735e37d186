# Its CMake package can be found only once in a project, and a game may want it too.
pkg_check_modules(SORI_KISSFFT REQUIRED IMPORTED_TARGET GLOBAL kissfft-float)
target_link_libraries(sori PRIVATE PkgConfig::SORI_KISSFFT)
sori_add_layer_sources()
