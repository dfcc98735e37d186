sori_add_layer_sources()
configure_file(version.hpp.in capi/version.hpp @ONLY)
target_include_directories(sori PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
