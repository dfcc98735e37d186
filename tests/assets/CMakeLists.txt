sori_add_tests(assets)
foreach(codec OPUS MPG123 OPENMPT)
  target_compile_definitions(assets_tests PRIVATE SORI_WITH_${codec}=$<BOOL:${SORI_WITH_${codec}}>)
endforeach()
