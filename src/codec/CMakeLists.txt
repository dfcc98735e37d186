sori_add_layer_sources()

# sori_codec(NAME description PACKAGES pkg-config names... SOURCES files in this folder...)
function(sori_codec name description)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "PACKAGES;SOURCES")
  option(SORI_WITH_${name} "${description}" ON)
  set_property(TARGET sori APPEND PROPERTY SORI_CODEC_DEFINITIONS SORI_WITH_${name}=$<BOOL:${SORI_WITH_${name}}>)
  target_compile_definitions(sori PRIVATE SORI_WITH_${name}=$<BOOL:${SORI_WITH_${name}}>)
  if(SORI_WITH_${name})
    pkg_check_modules(SORI_${name} REQUIRED IMPORTED_TARGET GLOBAL ${arg_PACKAGES})
    target_link_libraries(sori PRIVATE PkgConfig::SORI_${name})
    target_sources(sori PRIVATE ${arg_SOURCES})
  endif()
endfunction()

sori_codec(SNDFILE "Read WAV, AIFF, AU and CAF through libsndfile (LGPL)"
           PACKAGES sndfile SOURCES formats/sndfile.cpp formats/wav.cpp formats/aiff.cpp)
sori_codec(VORBIS "Read and write Ogg Vorbis through libvorbis"
           PACKAGES vorbisfile vorbisenc vorbis ogg SOURCES formats/vorbis.cpp)
