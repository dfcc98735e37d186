# The decoder is timed by itself, from inside the library.
target_include_directories(bench_hrtf PRIVATE ${PROJECT_SOURCE_DIR}/src)
