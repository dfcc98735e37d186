sori_add_layer_sources(files/*.cpp ogg/*.cpp tags/*.cpp formats/mpeg_frames.cpp formats/wav_encoder.cpp)

# sori_codec(NAME description PACKAGES pkg-config names... SOURCES files in this folder...)
function(sori_codec name description)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "PACKAGES;SOURCES")
  option(SORI_WITH_${name} "${description}" ON)
  target_compile_definitions(sori PRIVATE SORI_WITH_${name}=$<BOOL:${SORI_WITH_${name}}>)
  if(SORI_WITH_${name})
    sori_link_modules(${name} ${arg_PACKAGES})
    target_sources(sori PRIVATE ${arg_SOURCES})
  endif()
endfunction()

sori_codec(SNDFILE "Read WAV, AIFF, AU and CAF through libsndfile (LGPL)"
           PACKAGES sndfile SOURCES formats/sndfile.cpp formats/wav.cpp formats/aiff.cpp)
sori_codec(VORBIS "Read and write Ogg Vorbis through libvorbis"
           PACKAGES vorbisfile vorbisenc vorbis ogg SOURCES formats/vorbis.cpp formats/vorbis_codebooks.cpp
           formats/vorbis_encoder.cpp)
sori_codec(OPUS "Read Ogg Opus through opusfile" PACKAGES opusfile SOURCES formats/opus.cpp)
sori_codec(FLAC "Read and write FLAC through libFLAC" PACKAGES flac SOURCES formats/flac.cpp formats/flac_encoder.cpp
           formats/ogg_flac.cpp)
sori_codec(MPG123 "Read MP3 through libmpg123 (LGPL)" PACKAGES libmpg123 SOURCES formats/mp3.cpp)
sori_codec(OPENMPT "Play tracker modules through libopenmpt" PACKAGES libopenmpt SOURCES formats/module.cpp)
