option(SORI_WITH_CUBEB "Play on devices through cubeb; without it, a game supplies its own sori::Backend" ON)

sori_add_layer_sources()
if(SORI_WITH_CUBEB)
  sori_link_package(cubeb)
  target_compile_definitions(sori PRIVATE SORI_WITH_CUBEB)
endif()
