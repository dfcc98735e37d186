# The manual's samples, taken from its pages at each build. The C++ and C ones are compiled, and the JSON ones loaded.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md)
list(PREPEND pages ${PROJECT_SOURCE_DIR}/README.md)
set(samples cpp.inc c.inc json.inc)
list(TRANSFORM samples PREPEND ${CMAKE_CURRENT_BINARY_DIR}/)
# The script leaves a file alone if it is the same, so a change to the prose compiles nothing.
add_custom_command(OUTPUT extracted BYPRODUCTS ${samples}
                   COMMAND ${CMAKE_COMMAND} "-Dpages=${pages}" -P ${CMAKE_CURRENT_SOURCE_DIR}/extract_samples.cmake
                   COMMAND ${CMAKE_COMMAND} -E touch extracted
                   DEPENDS extract_samples.cmake ${pages} VERBATIM)
add_custom_target(manual_extracts DEPENDS extracted)

add_library(manual_samples OBJECT game/game.cpp game/game.c)
target_link_libraries(manual_samples PRIVATE sori::sori)
if(TARGET sori-stage)
  target_link_libraries(manual_samples PRIVATE stage_libraries test_support)
  target_compile_definitions(manual_samples PRIVATE SORI_STAGE)
endif()
if(NOT MSVC)
  # A sample makes things to show how, and may name them as the game's variables are named.
  target_compile_options(manual_samples PRIVATE -O0 -Wno-shadow -Wno-unused -Wno-unused-parameter)
endif()
set_target_properties(manual_samples PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF UNITY_BUILD OFF)

sori_add_tests(manual)
add_test(NAME Manual.LinksLeadSomewhere
         COMMAND ${CMAKE_COMMAND} "-Dpages=${pages}" -P ${CMAKE_CURRENT_SOURCE_DIR}/check_links.cmake)

foreach(target manual_samples manual_tests)
  add_dependencies(${target} manual_extracts)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
  # clang-tidy runs before any build, when the samples are not there.
  set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endforeach()
