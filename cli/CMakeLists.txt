find_package(CLI11 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET GLOBAL stb)

# The commands are a library, so that the demo and the tests can call them too.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(sori_commands STATIC ${sources})
target_include_directories(sori_commands PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR})
target_link_libraries(sori_commands PUBLIC sori::sori fmt::fmt
                      PRIVATE nlohmann_json::nlohmann_json PkgConfig::SORI_KISSFFT PkgConfig::stb)

add_executable(sori_cli main.cpp)
set_target_properties(sori_cli PROPERTIES OUTPUT_NAME sori)
target_compile_definitions(sori_cli PRIVATE SORI_VERSION="${PROJECT_VERSION}")
target_link_libraries(sori_cli PRIVATE sori_commands CLI11::CLI11)
# Parsing arguments takes no time, and CLI11 compiles several times faster unoptimised.
target_compile_options(sori_cli PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
