add_dependencies(bench_commands sori_cli)
target_compile_definitions(bench_commands PRIVATE SORI_COMMAND="$<TARGET_FILE:sori_cli>")
