# The private sound server is the tests' own.
foreach(helper pulse_server temp_dir)
  target_sources(bench_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests/support/${helper}.cpp)
endforeach()
target_include_directories(bench_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
