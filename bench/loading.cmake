pkg_check_modules(BARE_CODECS REQUIRED IMPORTED_TARGET sndfile flac vorbisfile opusfile libmpg123 libopenmpt)
target_link_libraries(bench_loading PRIVATE PkgConfig::BARE_CODECS)
target_compile_definitions(bench_loading PRIVATE MODULE_FILE="${PROJECT_SOURCE_DIR}/tests/assets/data/notes.mod")
# For support/audio_files.cpp.
target_link_libraries(bench_support PRIVATE PkgConfig::SORI_SNDFILE)
