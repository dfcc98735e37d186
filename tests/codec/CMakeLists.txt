# These tests cover every format. The build without some of them is tried by without_lgpl.sh.
if(SORI_WITH_SNDFILE AND SORI_WITH_VORBIS AND SORI_WITH_OPUS AND SORI_WITH_FLAC AND SORI_WITH_MPG123 AND SORI_WITH_OPENMPT)
  sori_add_tests(codec PkgConfig::SORI_VORBIS $<TARGET_NAME_IF_EXISTS:sori_commands>)
endif()
