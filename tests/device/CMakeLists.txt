sori_add_tests(device)
target_compile_definitions(device_tests PRIVATE $<$<BOOL:${SORI_WITH_CUBEB}>:SORI_WITH_CUBEB>)
