sori_add_tests(limits)
target_compile_definitions(limits_tests PRIVATE $<$<BOOL:${SORI_WITH_ZIP}>:SORI_WITH_ZIP>
                                                $<$<BOOL:${CMAKE_CROSSCOMPILING}>:SORI_EMULATED>)
