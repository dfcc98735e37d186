sori_link_modules(EBUR128 libebur128)
# Not kissfft's CMake package, which can be found only once in a project.
sori_link_modules(KISSFFT kissfft-float)
sori_add_layer_sources()
