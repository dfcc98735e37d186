#include "stage/rhythm/calibrator.hpp"

#include <fmt/core.h>

#include "sori/devices.hpp"
#include "sori/song_clock.hpp"

namespace sori::stage {
namespace {

constexpr std::string_view kCalibrationFile = "calibration.txt";

}  // namespace

Result<> restore_calibration(Stage& stage) {
  const std::string text = stage.setting(kCalibrationFile);
  if (text.empty()) return {};
  Result<Calibration> saved = Calibration::from_text(text);
  if (!saved) return fail(fmt::format("{}: {}", stage.setting_path(kCalibrationFile), saved.error().message));
  stage.audio().devices().set_calibration(std::move(*saved));
  return {};
}

std::optional<Seconds> active_offset(Engine& audio) {
  const std::optional<DeviceInfo> output = audio.devices().active();
  return output ? std::optional(audio.devices().calibration().offset(output->id)) : std::nullopt;
}

Calibrator::Calibrator(Stage& stage) : stage_(stage) {
  stage_.audio().play_music("rhythm.click", {.fade = Seconds(0)});
}

void Calibrator::tap(HostTime moment) {
  if (result_) return;
  const SongClock& clock = stage_.audio().song_clock();
  taps_.push_back(clock.time_at(moment));
  if (taps_.size() == kCalibrationTaps) result_ = measure_taps(taps_, clock.tempo());
}

Result<> Calibrator::keep() {
  return result_->and_then([this](const TapResult& measured) { return adjust(measured.offset); });
}

Result<> Calibrator::reset() { return adjust(-active_offset(stage_.audio()).value_or(Seconds(0))); }

Result<> Calibrator::adjust(Seconds change) {
  Devices& devices = stage_.audio().devices();
  return devices.adjust_offset(change).and_then(
      [&] { return stage_.save_setting(kCalibrationFile, devices.calibration().to_text()); });
}

// Nothing here moves with the beat: the player would follow the picture, and it is the sound that is being measured.
void Calibrator::draw(const Canvas& canvas, Rect area) const {
  const float middle = area.centre().x;
  const TextStyle plain{.colour = palette::kDimText, .align = Align::kCentre, .wrap = area.width};
  const std::optional<DeviceInfo> output = stage_.audio().devices().active();
  canvas.text({middle, area.y},
              output ? fmt::format("{}: the offset is {:+.0f} ms", output->name,
                                   1000 * active_offset(stage_.audio()).value_or(Seconds(0)).count())
                     : "There is no sound output to calibrate.",
              plain);
  for (int i = 0; i < kCalibrationTaps; ++i) {
    const Vec2 at{middle + 26 * (static_cast<float>(i) - (kCalibrationTaps - 1) / 2.0F), area.y + 54};
    canvas.disc(at, 8, i < std::ssize(taps_) ? palette::kAccent : palette::kLine);
  }

  // Each tap, on a line from a quarter of a beat early to three quarters late.
  const TempoMap tempo = stage_.audio().song_clock().tempo();
  const auto place = [&](double beats) {
    return Vec2{area.x + area.width * static_cast<float>(beats + 0.25), area.y + 112};
  };
  canvas.line(place(-0.25), place(0.75), palette::kLine, 3);
  canvas.fill(Rect::around(place(0), {3, 36}), palette::kText);
  canvas.text(place(0) + Vec2{0, 20}, "click", {.size = 14, .colour = palette::kDimText, .align = Align::kCentre});
  canvas.text(place(0.75) + Vec2{0, 20}, "late", {.size = 14, .colour = palette::kDimText, .align = Align::kRight});
  for (const Seconds tap : taps_) {
    const double beat = tempo.beat_at(tap);
    canvas.fill(Rect::around(place(beat - std::floor(beat + 0.25)), {3, 22}), palette::kAmber.faded(0.6F));
  }

  const Vec2 below{middle, area.y + 166};
  const TextStyle strong{.size = 24, .align = Align::kCentre, .bold = true};
  if (!result_) {
    canvas.text(below, "Tap Space or a lane's key on each click", strong);
    canvas.text(below + Vec2{0, 30}, "Go by your ears alone.", plain);
  } else if (*result_) {
    const double late = 1000 * (*result_)->offset.count();
    canvas.text(below, fmt::format("You tapped {:.0f} ms {}", std::abs(late), late < 0 ? "early" : "late"), strong);
    canvas.text(below + Vec2{0, 30},
                fmt::format("{} taps agree, within {:.0f} ms.", (*result_)->taps, 1000 * (*result_)->spread.count()),
                plain);
  } else {
    canvas.text(below, "That was too uneven", strong);
    canvas.text(below + Vec2{0, 30}, result_->error().message, plain);
  }
}

}  // namespace sori::stage
