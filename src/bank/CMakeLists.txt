if(NOT TARGET nlohmann_json::nlohmann_json)
  find_package(nlohmann_json CONFIG REQUIRED)
endif()
# It is all headers, so an installed Sori has no need of it.
target_link_libraries(sori PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
sori_add_layer_sources(*/*.cpp)
