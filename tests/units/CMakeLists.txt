if(TARGET stage_units)
  sori_add_tests(units stage_units)
endif()
