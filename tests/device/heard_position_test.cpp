#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "device_rig.hpp"

namespace sori::test {
namespace {

using namespace std::chrono_literals;

constexpr Seconds kVideoFrame{1.0 / 60};

/// Uneven callbacks with 5 ms of jitter, on a crystal that is 200 ppm off. With an odd seed the device knows no
/// better than the time of the callback, so the jitter is in its reports too.
class RoughDevice : public testing::TestWithParam<std::uint32_t> {
 protected:
  static SimulatedDevice rough(const std::string& id, Seconds buffer, int rate = kRate) {
    return {.id = id,
            .rate = rate,
            .buffer = buffer,
            .jitter = 5ms,
            .guesses = GetParam() % 2 == 1,
            .ppm = GetParam() % 4 < 2 ? 200.0 : -200.0};
  }

  /// Plays on at 60 frames a second, and checks only that the clock does not go back.
  void settle(Seconds duration = 2s) {
    for (int frame = 0; frame < std::lround(duration / kVideoFrame); ++frame) ASSERT_GE(next_frame().count(), 0);
  }

  void expect_true_and_smooth(Seconds duration = 2s, double pitch = 1) {
    double worst_error = 0;
    double worst_step = 0;
    for (int frame = 0; frame < std::lround(duration / kVideoFrame); ++frame) {
      worst_step = std::max(worst_step, std::abs((next_frame() / pitch - kVideoFrame).count()));
      worst_error = std::max(worst_error, std::abs((last_ - rig.truth().value()).count() / pitch));
    }
    EXPECT_LT(worst_error, 0.001);
    EXPECT_LT(worst_step, 0.0002);
  }

  Seconds next_frame() {
    rig.run(kVideoFrame);
    const Seconds before = last_;
    last_ = rig.engine->heard_position(voice);
    return last_ - before;
  }

  DeviceRig rig{{rough("near", 10ms), rough("far", 200ms, 44'100)}, {}, GetParam()};
  Voice voice = rig.play_ruler();

 private:
  Seconds last_{-1};
};

TEST_P(RoughDevice, TheClockIsTrueAndSmooth) {
  settle();
  expect_true_and_smooth(12s);
  EXPECT_EQ(rig.engine->stats().device_underruns, 0);
}

TEST_P(RoughDevice, ThroughStalls) {
  settle();
  for (const Seconds stall : {15ms, 40ms, 250ms, 1500ms}) {
    rig.backend->stall(stall);
    settle(stall + 2s);
    expect_true_and_smooth(1s);
  }
  EXPECT_GE(rig.engine->stats().device_underruns, 3);
}

TEST_P(RoughDevice, ThroughASwitchFrom10To200MsAndBack) {
  settle();
  for (const char* id : {"far", "near"}) {
    ASSERT_TRUE(rig.engine->devices().choose(id));
    settle();
    expect_true_and_smooth(4s);
  }
}

TEST_P(RoughDevice, ThroughAChangeOfDelayInsideOneStream) {
  settle();
  for (const Seconds delay : {190ms, 0ms, 4ms}) {
    rig.backend->find("near")->delay = delay;
    settle();
    expect_true_and_smooth();
  }
}

TEST_P(RoughDevice, ThroughLosingEveryDeviceAndASuspension) {
  settle();
  rig.backend->unplug("near");
  rig.backend->unplug("far");
  settle(1s);
  rig.backend->plug(rough("new", 30ms));
  settle();
  expect_true_and_smooth();
  rig.engine->suspend();
  settle(1s);
  rig.engine->resume();
  settle();
  expect_true_and_smooth();
}

// The output has settled, so the clock has to be right at once, and not only two seconds later.
TEST_P(RoughDevice, AtOnceThroughPauseSeekAndPitch) {
  ASSERT_TRUE(rig.engine->devices().choose("far"));
  settle(3s);
  const auto count_wrong_frames = [&] {
    int wrong = 0;
    for (int frame = 0; frame < 40; ++frame) {
      next_frame();
      const std::optional<Seconds> truth = rig.truth();
      wrong += truth && std::abs((rig.engine->heard_position(voice) - *truth).count()) > 0.0015;
    }
    return wrong;
  };
  rig.engine->pause(voice);
  EXPECT_EQ(count_wrong_frames(), 0);
  EXPECT_EQ(next_frame(), 0s);
  rig.engine->resume(voice);
  EXPECT_EQ(count_wrong_frames(), 0);
  rig.engine->set_pitch(voice, 1.5F, 300ms);
  EXPECT_EQ(count_wrong_frames(), 0);
  expect_true_and_smooth(1s, 1.5);
  // One reading may fall inside the seek's crossfade, where the ruler tells nothing.
  rig.engine->seek(voice, 1s);
  EXPECT_LE(count_wrong_frames(), 1);
  expect_true_and_smooth(1s, 1.5);
}

INSTANTIATE_TEST_SUITE_P(Seeds, RoughDevice, testing::Range(0U, 4U));

TEST(HeardPosition, TrailsTheMixedOneByTheLatencyAndWrapsWhenTheLoopIsHeardTo) {
  DeviceRig rig({{.id = "a", .delay = 200ms}});
  const Voice voice = rig.play_ruler({.loop_region = LoopRegion{24'000, 48'000}});
  rig.run(1100ms);
  EXPECT_NEAR(rig.engine->position(voice).count(), 0.6, 0.02);
  EXPECT_NEAR(rig.engine->heard_position(voice).count(), 0.88, 0.02);
  for (int frame = 0; frame < 120; ++frame) {
    rig.run(kVideoFrame);
    EXPECT_NEAR(rig.engine->heard_position(voice).count(), rig.truth().value().count(), 1e-4);
  }
}

TEST(HeardPosition, RunsToTheEndAfterTheVoiceHasBeenMixedOut) {
  DeviceRig rig({{.id = "a", .delay = 200ms}});
  const Voice voice = rig.play_ruler({.from = DeviceRig::kRulerLength - 500ms});
  rig.run(600ms);
  EXPECT_EQ(rig.engine->state(voice), VoiceState::kStopped);
  EXPECT_NEAR(rig.engine->heard_position(voice).count(), rig.truth().value().count(), 1e-4);
  EXPECT_EQ(rig.engine->heard_position({}), 0s);
}

TEST(HeardPosition, UsesEachOutputsOwnCalibration) {
  DeviceRig rig({{"a"}, {"b"}, {"c"}});
  Devices& devices = rig.engine->devices();
  const Voice voice = rig.play_ruler();
  ASSERT_TRUE(devices.adjust_offset(100ms));
  ASSERT_TRUE(devices.adjust_offset(50ms));
  EXPECT_FALSE(devices.adjust_offset(1s));
  Calibration saved = Calibration::from_text(devices.calibration().to_text()).value();
  ASSERT_TRUE(saved.set_offset("b", -60ms));
  devices.set_calibration(saved);
  for (const auto& [id, offset] : {std::pair{"a", 0.15}, {"b", -0.06}, {"c", 0.0}, {"a", 0.15}}) {
    ASSERT_TRUE(devices.choose(id));
    for (int frame = 0; frame < 120; ++frame) {
      const Seconds before = rig.engine->heard_position(voice);
      rig.run(kVideoFrame);
      ASSERT_GE(rig.engine->heard_position(voice).count(), before.count()) << id;
    }
    EXPECT_NEAR((rig.truth().value() - rig.engine->heard_position(voice)).count(), offset, 2e-4) << id;
  }
}

}  // namespace
}  // namespace sori::test
