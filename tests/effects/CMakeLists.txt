sori_add_tests(effects hwy::hwy PkgConfig::SORI_KISSFFT)
# These tests do their own signal analysis, which is too slow unoptimised.
set_source_files_properties(analysis.cpp effect_rig.cpp PROPERTIES COMPILE_OPTIONS $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O2>
                            SKIP_PRECOMPILE_HEADERS ON)
