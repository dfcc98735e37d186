sori_add_layer_sources()

option(SORI_WITH_SOFA "Read HRTF sets from SOFA files through libmysofa" ON)
target_compile_definitions(sori PRIVATE SORI_WITH_SOFA=$<BOOL:${SORI_WITH_SOFA}>)
if(SORI_WITH_SOFA)
  sori_link_modules(SOFA libmysofa>=1.3)
  # The C++ form of KISS FFT is one header, with nothing to link.
  find_path(SORI_KISSFFT_INCLUDE_DIR kissfft/kissfft.hh REQUIRED)
  target_include_directories(sori SYSTEM PRIVATE ${SORI_KISSFFT_INCLUDE_DIR})
  target_sources(sori PRIVATE sofa/design.cpp sofa/hdf5_damage.cpp sofa/hrir_set.cpp sofa/sphere.cpp)
endif()

if(SORI_WITH_SOFA AND PROJECT_IS_TOP_LEVEL AND NOT BUILD_SHARED_LIBS)
  # Prints hrtf_builtin.inc; see docs/contributing.md.
  add_executable(make_builtin_hrtf EXCLUDE_FROM_ALL sofa/make_builtin.cpp)
  target_include_directories(make_builtin_hrtf PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(make_builtin_hrtf PRIVATE sori fmt::fmt)
endif()
