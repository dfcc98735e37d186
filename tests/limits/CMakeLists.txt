sori_add_tests(limits $<TARGET_NAME_IF_EXISTS:stage_bullets> $<TARGET_NAME_IF_EXISTS:stage_frame>)
target_compile_definitions(
  limits_tests
  PRIVATE $<$<BOOL:${SORI_WITH_ZIP}>:SORI_WITH_ZIP> $<$<BOOL:${SORI_WITH_SOFA}>:SORI_WITH_SOFA>
          $<$<TARGET_EXISTS:stage_bullets>:SORI_WITH_STAGE> $<$<BOOL:${CMAKE_CROSSCOMPILING}>:SORI_EMULATED>)
