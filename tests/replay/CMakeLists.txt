find_package(nlohmann_json CONFIG REQUIRED)
sori_add_tests(replay nlohmann_json::nlohmann_json)
target_compile_definitions(replay_tests PRIVATE SORI_WITH_ZIP=$<BOOL:${SORI_WITH_ZIP}>)
