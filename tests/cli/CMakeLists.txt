# These run the programs through a POSIX shell.
if(TARGET sori_cli AND UNIX)
  sori_add_tests(cli sori_commands PkgConfig::stb)
  add_dependencies(cli_tests sori_cli sori-demo example_first_sound)
  target_compile_definitions(cli_tests PRIVATE SORI_PROGRAMS="$<TARGET_FILE_DIR:sori_cli>")
endif()
