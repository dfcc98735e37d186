target_include_directories(bench_calls PRIVATE ${PROJECT_SOURCE_DIR}/src)
