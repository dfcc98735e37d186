find_package(nlohmann_json CONFIG REQUIRED)
target_link_libraries(sori PRIVATE nlohmann_json::nlohmann_json)
sori_add_layer_sources()
