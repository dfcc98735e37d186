sori_link_package(hwy libhwy)
# The kernels keep arrays of vectors, which needs a width that is known when compiling.
target_compile_definitions(sori PRIVATE "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # On Windows g++ spills AVX registers with aligned moves, to a stack that it has not aligned for them.
  target_compile_options(sori PRIVATE -Wa,-muse-unaligned-vector-move)
endif()
sori_add_layer_sources()

# Highway includes each kernel file once per instruction set, which a unity build would break.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
set_source_files_properties(${sources} TARGET_DIRECTORY sori PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
