if(TARGET stage_bullets)
  sori_add_tests(bullets stage_bullets)
endif()
