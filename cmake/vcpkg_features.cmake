# Has vcpkg install only what the options ask for: the feature `flac` of vcpkg.json goes with SORI_WITH_FLAC, and so on.
# vcpkg runs inside project(), so this comes first.
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR AND NOT DEFINED VCPKG_MANIFEST_FEATURES)
  set(VCPKG_MANIFEST_NO_DEFAULT_FEATURES ON)
  foreach(name CUBEB FLAC MPG123 OPENMPT OPUS SNDFILE SOFA VORBIS ZIP)
    if(SORI_WITH_${name} OR NOT DEFINED SORI_WITH_${name})
      list(APPEND VCPKG_MANIFEST_FEATURES ${name})
    endif()
  endforeach()
  if(SORI_BUILD_TESTS)
    list(APPEND VCPKG_MANIFEST_FEATURES tests)
  endif()
  list(TRANSFORM VCPKG_MANIFEST_FEATURES TOLOWER)
endif()
