#include <gtest/gtest.h>
#include <imgui.h>
#include <imgui_internal.h>

#include <optional>

#include "sori/mixer_panel.hpp"
#include "support/rig.hpp"

namespace sori::test {
namespace {

// A game's own Dear ImGui, with its default font and no back end.
class GameWithImGui : public testing::Test {
 protected:
  GameWithImGui() {
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplaySize = {1600, 900};
    io.Fonts->Build();
  }
  ~GameWithImGui() override { ImGui::DestroyContext(context); }

  /// Returns the text that the panel drew.
  std::string frame(MixerPanel& panel) {
    ImGui::NewFrame();
    ImGui::Begin("The game's tools");
    ImGui::SetWindowSize({1400, 700});
    ImGui::LogToBuffer();
    panel.draw();
    std::string text = context->LogBuffer.c_str();
    ImGui::LogFinish();
    ImGui::End();
    ImGui::Render();
    return text;
  }

  ImGuiContext* context = ImGui::CreateContext();
};

TEST_F(GameWithImGui, ThePanelShowsTheGamesSoundsAndLeavesItsMixAndNotificationsAlone) {
  std::string text;
  const auto play = [&](bool with_panel) {
    Rig game;
    std::optional<MixerPanel> panel;
    if (with_panel) panel.emplace(game.engine);
    game.engine.play(game.load(sine(440, 0.1), {}, {.id = "ping"}));
    game.engine.play("pong");
    Samples heard;
    for (int i = 0; i < 12; ++i) {
      if (panel) text = frame(*panel);
      for (const float sample : game.run(16ms)) heard.push_back(sample);
    }
    EXPECT_EQ(game.notifications().size(), 1);
    return heard;
  };
  // A metered bus is summed in a buffer of its own, which rounds differently.
  EXPECT_LT(max_difference(play(true), play(false)), 1e-6);
  EXPECT_THAT(text, testing::HasSubstr("ping"));
  EXPECT_THAT(text, testing::HasSubstr("no sound has the id \"pong\""));
}

TEST_F(GameWithImGui, ItsWindowCanBeClosedAndItMayOutliveItsEngine) {
  std::optional<Rig> game(std::in_place);
  MixerPanel panel(game->engine);
  for (bool open : {true, true, false}) {
    ImGui::NewFrame();
    panel.draw_window(&open);
    ImGui::Render();
    EXPECT_EQ(ImGui::FindWindowByName("Sori mixer")->Active, open);
  }
  game.reset();
}

}  // namespace
}  // namespace sori::test
