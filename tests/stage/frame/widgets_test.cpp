#include <gmock/gmock.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include <utility>

#include "stage/driver/driver.hpp"

namespace sori::stage {
namespace {

struct Form final : Scene {
  bool handle(const Event& event) override {
    keys += event.type == Event::Type::kKeyDown ? 1 : 0;
    clicks += event.type == Event::Type::kButtonDown ? 1 : 0;
    return false;
  }

  void render(const Canvas& canvas) override {
    canvas.text({700, 20}, "On the canvas");
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize({400, 400});
    ImGui::Begin("Form");
    presses += ImGui::Button("Press") ? 1 : 0;
    ImGui::InputText("Name", &name);
    ImGui::SliderFloat("##level", &level, 0, 1);
    ImGui::Combo("Kind", &kind, "Ball\0Enemy\0");
    ImGui::End();
  }

  int keys = 0;
  int clicks = 0;
  int presses = 0;
  int kind = 0;
  float level = 0;
  std::string name = "old";
};

struct Widgets : testing::Test {
  Driver driver{"form", {}, {.scenes = {{.name = "form", .make = make_scene<Form>}}}};
  Form& form = driver.scene<Form>();
};

TEST_F(Widgets, TakeClicksAndTextThatTheSceneThenDoesNotSee) {
  driver.click("Press");
  driver.enter("Name", "né w");
  driver.enter("##level", "0.25");
  driver.click("Kind");
  driver.click("Enemy");
  EXPECT_EQ(form.presses, 1);
  EXPECT_EQ(form.name, "né w");
  EXPECT_EQ(form.level, 0.25F);
  EXPECT_EQ(form.kind, 1);
  EXPECT_EQ(form.clicks, 0);

  driver.click("Name");
  form.keys = 0;
  driver.press(SDLK_m);
  EXPECT_EQ(form.keys, 0);
  driver.press(SDLK_s, {.ctrl = true});
  EXPECT_EQ(std::exchange(form.keys, 0), 1);
  driver.click("On the canvas");
  driver.press(SDLK_m);
  EXPECT_EQ(form.clicks, 1);
  EXPECT_EQ(form.keys, 1);
}

TEST_F(Widgets, MissNoClickThatComesAndGoesBetweenTwoPictures) {
  const Vec2 button = driver.find("Press")->centre();
  driver.send({.type = Event::Type::kPointerMove, .position = button});
  for (int i = 0; i < 3; ++i) {
    driver.send({.type = Event::Type::kButtonDown, .position = button});
    driver.send({.type = Event::Type::kButtonUp, .position = button});
  }
  driver.step(8);
  EXPECT_EQ(form.presses, 3);
  EXPECT_EQ(form.clicks, 0);
}

}  // namespace
}  // namespace sori::stage
