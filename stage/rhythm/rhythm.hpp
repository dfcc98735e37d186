#pragma once

#include <optional>

#include "stage/frame/scene.hpp"
#include "stage/frame/spectrum_bars.hpp"
#include "stage/rhythm/calibrator.hpp"
#include "stage/rhythm/choices.hpp"
#include "stage/rhythm/highway.hpp"

namespace sori::stage {

/// A four-key rhythm game, with its title, pause, results and calibration screens.
class Rhythm final : public Scene {
 public:
  enum class Screen { kTitle, kPlaying, kPaused, kResults, kCalibration };

  Result<> init(const Arguments& arguments) override;
  bool handle(const Event& event) override;
  void update() override;
  void render(const Canvas& canvas) override;

  Screen screen() const { return screen_; }
  /// There is one while playing or paused, and with the results.
  const Performance& performance() const { return *performance_; }

 private:
  void show(Screen screen, std::vector<Choices::Choice> choices);
  void show_title();
  void play(Difficulty difficulty, bool plays_itself);
  void pause();
  void resume();
  void show_results();
  void calibrate();
  void tap(HostTime moment);
  void leave_calibration(const Result<>& outcome);
  Choices::Choice replay_choice(std::string label);

  /// Draws a panel with the choices at its foot, and returns the room that is left for its body.
  Rect draw_panel(const Canvas& canvas, std::string_view title, float body_height);

  Screen screen_ = Screen::kTitle;
  Choices choices_;
  Difficulty difficulty_ = Difficulty::kEasy;
  std::optional<Performance> performance_;
  std::optional<Calibrator> calibrator_;
  std::optional<Highway> highway_;
  std::optional<SpectrumBars> skyline_;
};

SceneEntry rhythm_entry();

}  // namespace sori::stage
