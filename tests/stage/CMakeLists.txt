if(NOT TARGET sori-stage)
  return()
endif()

# One program, with a unit for each folder.
file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
sori_add_tests(stage stage_scenes sori_synth)
target_sources(stage_tests PRIVATE ${sources})
foreach(source IN LISTS sources)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME group)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
endforeach()
set_target_properties(stage_tests PROPERTIES UNITY_BUILD_MODE GROUP)
add_dependencies(stage_tests stage_files)

# The driver finds widgets and text by listening in on ImGui::ItemAdd and ImDrawList::AddText.
target_link_options(stage_tests PRIVATE LINKER:--wrap=_ZN5ImGui7ItemAddERK6ImRectjPS1_i
                    LINKER:--wrap=_ZN10ImDrawList7AddTextEPK6ImFontfRK6ImVec2jPKcS7_fPK6ImVec4)

add_test(NAME Stage.CommandLine COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/command_test.sh $<TARGET_FILE:sori-stage>)
add_test(NAME Stage.RunsInARealWindow COMMAND xvfb-run -a -s "-screen 0 1280x720x24"
         ${CMAKE_CURRENT_SOURCE_DIR}/window_test.sh $<TARGET_FILE:sori-stage>)
