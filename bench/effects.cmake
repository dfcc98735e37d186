target_include_directories(bench_effects PRIVATE ${PROJECT_SOURCE_DIR}/src)
