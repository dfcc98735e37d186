pkg_check_modules(SORI_EBUR128 REQUIRED IMPORTED_TARGET GLOBAL libebur128)
# Not kissfft's CMake package, which can be found only once in a project.
pkg_check_modules(SORI_KISSFFT REQUIRED IMPORTED_TARGET GLOBAL kissfft-float)
target_link_libraries(sori PRIVATE PkgConfig::SORI_KISSFFT PkgConfig::SORI_EBUR128)
sori_add_layer_sources()
