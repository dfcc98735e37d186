pkg_check_modules(effects_kissfft REQUIRED IMPORTED_TARGET kissfft-float)
sori_add_tests(effects hwy::hwy PkgConfig::effects_kissfft)
# These tests do their own signal analysis, which is too slow unoptimised.
set_source_files_properties(analysis.cpp effect_rig.cpp PROPERTIES COMPILE_OPTIONS $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O2>)
