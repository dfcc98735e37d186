# As a game would link the panel: with Dear ImGui, and with neither SDL nor the stage's frame.
if(TARGET sori::mixer_panel)
  sori_add_tests(panel sori::mixer_panel PkgConfig::imgui)
endif()
