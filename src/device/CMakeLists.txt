option(SORI_WITH_CUBEB "Play on devices through cubeb; without it, a game supplies its own sori::Backend" ON)

sori_add_layer_sources()
if(SORI_WITH_CUBEB)
  find_package(cubeb CONFIG REQUIRED)
  target_link_libraries(sori PRIVATE cubeb::cubeb)
  target_compile_definitions(sori PRIVATE SORI_WITH_CUBEB)
endif()
