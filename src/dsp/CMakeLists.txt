find_package(hwy CONFIG REQUIRED GLOBAL)
target_link_libraries(sori PRIVATE hwy::hwy)
# The kernels keep arrays of vectors, which needs a width that is known when compiling.
target_compile_definitions(sori PRIVATE "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
sori_add_layer_sources()

# Highway includes each kernel file once per instruction set, which a unity build would break.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
set_source_files_properties(${sources} TARGET_DIRECTORY sori PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
