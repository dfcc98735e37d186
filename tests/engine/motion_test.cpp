// Sounds that move: Doppler, smoothness, emitters, and crowds.

#include <cmath>
#include <functional>
#include <utility>

#include "support/rig.hpp"

namespace sori::test {
namespace {

constexpr double kSpeedOfSound = 343.3;

// Plays a game that moves things at `fps`, against a device that pulls 10 ms at a time. Returns the left channel.
Samples play_game(Rig& rig, double fps, double seconds, const std::function<void(float)>& update) {
  Samples out;
  for (int frame = 0; static_cast<double>(out.size()) < seconds * kRate;) {
    for (; frame / fps <= static_cast<double>(out.size()) / kRate; ++frame) update(static_cast<float>(frame / fps));
    std::ranges::copy(rig.left(10ms), std::back_inserter(out));
  }
  return out;
}

// From the first and last upward zero crossings.
double frequency_of(std::span<const float> samples) {
  std::vector<double> crossings;
  for (std::size_t i = 1; i < samples.size(); ++i) {
    if (samples[i - 1] < 0 && samples[i] >= 0)
      crossings.push_back(static_cast<double>(i) - samples[i] / (samples[i] - samples[i - 1]));
  }
  return static_cast<double>(crossings.size() - 1) * kRate / (crossings.back() - crossings.front());
}

const Spatial kNoFalloff{.rolloff_factor = 0};

TEST(Doppler, FollowsGivenVelocitiesAndBothFactors) {
  const auto heard = [](float source, float listener, float global, float own) {
    Rig rig;
    rig.engine.set_space({.doppler = global});
    rig.engine.set_velocity(rig.engine.listener(), {0, 0, -listener});
    rig.play(sine(1000, 1),
             {.position = Vec3{0, 0, -10}, .velocity = Vec3{0, 0, source}, .spatial = Spatial{.doppler = own}});
    return frequency_of(rig.left(200ms));
  };
  EXPECT_NEAR(heard(30, 0, 1, 1), 1000 * kSpeedOfSound / (kSpeedOfSound - 30), 0.05);
  EXPECT_NEAR(heard(0, 30, 1, 1), 1000 * (kSpeedOfSound + 30) / kSpeedOfSound, 0.05);
  EXPECT_NEAR(heard(-30, 0, 0.5F, 4), 1000 * kSpeedOfSound / (kSpeedOfSound + 60), 0.05);
  EXPECT_NEAR(heard(30, 0, 0, 1), 1000, 0.05);
  EXPECT_NEAR(heard(5000, 0, 1, 1), 2000, 0.1);
}

TEST(Doppler, AGlideShiftsWhileItLastsAndTheVoiceEndsWhereItShould) {
  Rig rig;
  const Voice voice = rig.play(sine(1000, 2), {.position = Vec3{0, 0, -50}, .spatial = kNoFalloff});
  rig.engine.set_position(voice, {0, 0, -10}, 1s);
  const Samples out = rig.left(2s);
  const double shift = kSpeedOfSound / (kSpeedOfSound - 40);
  EXPECT_NEAR(frequency_of(std::span(out).first(47'000)), 1000 * shift, 0.1);
  EXPECT_NEAR(frequency_of(std::span(out).subspan(50'000, 20'000)), 1000, 0.01);
  EXPECT_NEAR(static_cast<double>(rig.notifications().at(0).frame) / kRate, 3 - shift, 0.002);
}

TEST(Doppler, IsWorkedOutFromMovesAtAnyFrameRate) {
  for (const double fps : {15, 30, 60, 144, 500}) {
    Rig rig;
    const Voice voice = rig.play(sine(1000, 4), {.position = Vec3{0, 0, -100}, .spatial = kNoFalloff});
    const Samples out = play_game(rig, fps, 2, [&](float t) { rig.engine.set_position(voice, {0, 0, -100 + 30 * t}); });
    for (std::size_t i = 36'000; i + 960 < out.size(); i += 960) {
      // Within five cents.
      ASSERT_NEAR(frequency_of(std::span(out).subspan(i, 960)), 1000 * kSpeedOfSound / (kSpeedOfSound - 30), 3.2)
          << fps << " fps, frame " << i;
    }
    rig.run(400ms);
    EXPECT_NEAR(frequency_of(rig.left(100ms)), 1000, 0.01) << fps;
  }
}

TEST(Doppler, IsNotPutOffByPositionsThatRepeatBetweenPhysicsSteps) {
  Rig rig;
  const Voice voice = rig.play(sine(1000, 4), {.position = Vec3{0, 0, -100}, .spatial = kNoFalloff});
  const Samples out = play_game(rig, 144, 1.5, [&](float t) {
    rig.engine.set_position(voice, {0, 0, -100 + 20 * std::floor(t * 30) / 30});
  });
  EXPECT_NEAR(frequency_of(std::span(out).last(24'000)), 1000 * kSpeedOfSound / (kSpeedOfSound - 20), 1);
}

TEST(Doppler, AGivenVelocityHoldsDuringAGlide) {
  Rig rig;
  const Voice voice = rig.play(sine(1000, 1), {.position = Vec3{0, 0, -50}, .velocity = Vec3{}});
  rig.engine.set_position(voice, {0, 0, -20}, 1s);
  EXPECT_NEAR(frequency_of(rig.left(300ms)), 1000, 0.01);
}

TEST(Doppler, HoldsThroughTheTeleportOfAMovingSource) {
  Rig rig;
  const Voice voice = rig.play(sine(1000, 4), {.position = Vec3{0, 0, -100}, .spatial = kNoFalloff});
  bool jumped = false;
  const Samples out = play_game(rig, 60, 1.3, [&](float t) {
    const Vec3 position{0, 0, (t > 1 ? -300.0F : -100.0F) + 20 * t};
    t > 1 && !std::exchange(jumped, true) ? void(rig.engine.teleport(voice, position))
                                          : rig.engine.set_position(voice, position);
  });
  for (std::size_t i = 40'000; i + 960 < out.size(); i += 960) {
    ASSERT_NEAR(frequency_of(std::span(out).subspan(i, 960)), 1000 * kSpeedOfSound / (kSpeedOfSound - 20), 3);
  }
}

TEST(Doppler, ATeleportMakesNoChirp) {
  for (const float speed : {0.0F, 2.0F}) {
    for (const float jump : {1.0F, 500.0F}) {
      Rig rig;
      const Voice voice = rig.play(sine(1000, 4), {.position = Vec3{0, 0, -10}, .spatial = kNoFalloff});
      const Samples out = play_game(rig, 60, 1.5, [&](float t) {
        rig.engine.set_position(voice, {0, 0, -10 - speed * t - (t > 0.8F ? jump : 0)});
        rig.engine.set_position(rig.engine.listener(), {0, 0, t > 1.1F ? jump : 0});
      });
      for (std::size_t i = 24'000; i + 480 < out.size(); i += 480) {
        ASSERT_NEAR(frequency_of(std::span(out).subspan(i, 480)), 1000 * kSpeedOfSound / (kSpeedOfSound + speed), 0.7)
            << speed << ", " << jump;
      }
    }
  }
}

TEST(Movement, MakesNoZipperNoiseAtAnyFrameRate) {
  for (const double fps : {15, 30, 60, 144, 500}) {
    for (const bool turning : {false, true}) {
      Rig rig;
      const Voice voice = rig.play(constant(1, 3), {.position = Vec3{0, 0, -1}, .spatial = Spatial{.doppler = 0}});
      // Something else on a glide must not undo the smoothing.
      if (fps == 30)
        rig.engine.set_position(turning ? Movable(voice) : rig.engine.listener(), {0, 0.01F, turning ? -1.0F : 0}, 3s);
      const Samples out = play_game(rig, fps, 2, [&](float t) {
        const Vec3 ahead{0.8F * std::sin(3 * t), 0, -1};
        turning ? void(rig.engine.set_direction(rig.engine.listener(), ahead)) : rig.engine.set_position(voice, ahead);
      });
      // A constant shows the gain itself. Steps at the frame rate would be a sawtooth on it; this takes out the slow
      // part.
      const auto lag = static_cast<std::size_t>(std::max(kRate / fps, 480.0) / 2);
      double ripple = 0;
      for (std::size_t i = 24'000; i + lag < out.size(); ++i)
        ripple = std::max(ripple, std::abs(out[i] - (out[i - lag] + out[i + lag]) / 2.0));
      EXPECT_LT(ripple, 0.25 / std::min(fps, 100.0)) << fps;
      EXPECT_LT(sharpest_bend(std::span(out).subspan(24'000)), 3e-5) << fps;
    }
  }
}

TEST(Movement, StraightThroughTheListenerIsSmooth) {
  for (const bool hrtf : {false, true}) {
    for (const float speed : {2.0F, 30.0F, 150.0F}) {
      Rig rig;
      rig.engine.set_hrtf(hrtf);
      const Voice moved = rig.play(sine(150, 3), {.position = Vec3{-speed / 2, 0, 0}});
      const Voice glided = rig.play(sine(110, 3, kRate, 0.3), {.position = Vec3{0, 0, speed / 2}});
      rig.engine.set_position(glided, {0, 0, -speed / 2}, 1s);
      const Samples out = play_game(rig, 60, 1, [&](float t) {
        rig.engine.set_position(moved, {speed * (t - 0.5F), 0, 0});
      });
      EXPECT_THAT(out, HasNoClick()) << speed;
      EXPECT_GT(peak(out), 0.1);
    }
  }
}

TEST(Movement, NothingBurstsOnStartingOrOnComingIntoRange) {
  Rig rig;
  const Voice voice = rig.play(constant(1, 3), {.position = Vec3{-30, 0, 0}, .spatial = Spatial{.max_distance = 20}});
  const Samples out = play_game(rig, 60, 2, [&](float t) { rig.engine.set_position(voice, {-30 + 10 * t, 0, 0}); });
  EXPECT_THAT(std::span(out).first(kRate), IsSilent());
  EXPECT_LT(sharpest_bend(out), 1e-4);
  EXPECT_NEAR(peak(out), 0.1, 0.005);
}

TEST(Movement, WritesAndCommandsTakeEffectInTheOrderMade) {
  Rig rig;
  const Voice voice = rig.play(constant(1, 2), {.spatial = Spatial{.doppler = 0}});
  const auto level = [&] { return rig.left(100ms).back(); };
  rig.engine.set_position(voice, {-2, 0, 0});
  EXPECT_EQ(level(), 0.5F);
  rig.engine.set_position(voice, {-4, 0, 0});
  rig.engine.teleport(voice, {-8, 0, 0});
  EXPECT_EQ(level(), 0.125F);
  rig.engine.set_position(voice, {-1, 0, 0}, 10s);
  rig.engine.set_position(voice, {-4, 0, 0});
  EXPECT_EQ(level(), 0.25F);
  const Batch batch = rig.engine.batch();
  rig.engine.set_position(voice, {-2, 0, 0});
  EXPECT_EQ(level(), 0.25F);
}

TEST(Emitters, CarryVoicesAndLetThemFinishWhenRemoved) {
  Rig rig;
  const Emitter car = rig.engine.add_emitter({-2, 0, 0});
  const Voice horn = rig.play(constant(0.5F, 0.5), {.emitter = car});
  const Voice motor = rig.play(constant(0.25F, 0.4), {.loop = true, .emitter = car});
  EXPECT_EQ(rig.left(10ms)[0], 0.375F);
  rig.engine.set_position(car, {-4, 0, 0});
  rig.engine.set_volume(car, 0.5F);
  EXPECT_NEAR(rig.left(100ms).back(), 0.09375, 1e-6);
  rig.engine.remove(car);
  rig.engine.set_position(rig.engine.add_emitter(), {9, 9, 9});
  rig.engine.set_position(car, {-1, 0, 0});
  EXPECT_FALSE(rig.play(constant(1, 1), {.emitter = car}));
  EXPECT_NEAR(rig.left(100ms).back(), 0.09375, 1e-6);
  rig.run(400ms);
  for (const Voice voice : {horn, motor}) EXPECT_EQ(rig.engine.state(voice), VoiceState::kStopped);
}

TEST(Emitters, LeaveNoVoiceStuckThroughCallsThatLandAfterTheirRemoval) {
  Rig rig;
  const Emitter paused_later = rig.engine.add_emitter();
  const Emitter played_later = rig.engine.add_emitter();
  rig.play(constant(0.5F, 0.1), {.emitter = paused_later});
  rig.engine.pause(paused_later, kDeclick, 1000);
  rig.play(constant(0.25F, 0.1), {.loop = true, .at = 2000, .emitter = played_later});
  rig.engine.remove(paused_later);
  rig.engine.remove(played_later);
  EXPECT_NEAR(rig.left(100ms).back(), 0.25 * kCentre, 1e-6);
  EXPECT_THAT(rig.run(100ms), EndsInSilence());
  EXPECT_EQ(rig.engine.stats().voices, 0);
}

TEST(Emitters, AreRemovedAfterWhatTheirBatchHolds) {
  Rig rig;
  {
    const Batch batch = rig.engine.batch();
    const Emitter car = rig.engine.add_emitter();
    rig.play(constant(0.25F, 0.1), {.loop = true, .emitter = car});
    rig.engine.remove(car);
  }
  EXPECT_NEAR(rig.left(50ms).back(), 0.25 * kCentre, 1e-6);
  EXPECT_THAT(rig.run(100ms), EndsInSilence());
}

TEST(Crowds, TheNearestOfThousandsAreHeardAsTheListenerMoves) {
  Rig rig({.max_heard = 16});
  const Sound hum = rig.load(constant(0.01F, 0.1), {}, {.settings = {.loop = true, .overlap_gain = 1}});
  std::vector<Voice> voices;
  std::vector<Vec3> positions;
  for (int i = 0; i < 3000; ++i) {
    voices.push_back(rig.engine.play(hum, {.position = Vec3{}}));
    positions.push_back({static_cast<float>(i) * 3, 0, -1});
  }
  rig.engine.set_positions(voices, positions);
  for (const int stop : {0, 2000, 700}) {
    rig.engine.set_position(rig.engine.listener(), positions[stop]);
    EXPECT_THAT(rig.left(250ms), HasNoClick());
    for (int i = stop; i < stop + 5; ++i) EXPECT_EQ(rig.engine.state(voices[i]), VoiceState::kPlaying) << i;
    EXPECT_EQ(rig.engine.state(voices[stop + 30]), VoiceState::kVirtual);
  }
}

TEST(Crowds, AVoiceThatTakesTurnsWithManyOthersMovesAsSmoothlyAndEndsInPlace) {
  for (const double fps : {30, 60, 500}) {
    const auto heard = [&](int others) {
      Rig rig;
      const Sound silence = rig.load(Samples(100));
      for (int i = 0; i < others; ++i) rig.engine.play(silence, {.loop = true, .position = Vec3{}});
      const Voice voice = rig.play(sine(400, 2), {.position = Vec3{-3, 0, -1}});
      return play_game(rig, fps, 1, [&](float t) {
        rig.engine.set_position(voice, {std::min(10 * t, 5.0F) - 3, 0, -1});
      });
    };
    const Samples alone = heard(0);
    const Samples crowded = heard(100);
    EXPECT_LT(sharpest_bend(crowded), 1.2 * sharpest_bend(alone)) << fps;
    for (std::size_t i = 0; i + 1200 <= alone.size(); i += 1200) {
      const double ratio = rms(std::span(crowded).subspan(i, 1200)) / rms(std::span(alone).subspan(i, 1200));
      ASSERT_NEAR(decibels(ratio), 0, i < 40'000 ? 1 : 0.01) << fps << " frames a second, frame " << i;
    }
  }
}

TEST(Movement, ASoundThatStartsDuringAListenersGlideIsHeardFromWhereTheListenerIs) {
  Rig rig;
  rig.engine.set_position(rig.engine.listener(), {0, 0, -100}, 1s);
  rig.run_frames(24'000 - 1024);
  rig.play(Samples(1000, 1), {.at = 24'000, .position = Vec3{0, 0, -52}, .spatial = Spatial{.doppler = 0}});
  EXPECT_NEAR(rig.left(30ms)[1024], kCentre / 2, 0.002);
}

TEST(Overlap, FarCopiesAndThoseOnTheOtherSideDoNotTurnANearOneDown) {
  Rig rig;
  const Sound shot = rig.load(constant(0.25F, 1));
  for (const float x : {-50.0F, 1.0F, -1.0F}) rig.engine.play(shot, {.position = Vec3{x, 0, 0}});
  EXPECT_THAT(rig.run_frames(1), testing::ElementsAre(testing::FloatNear(0.255F, 1e-6F), 0.25F));
}

}  // namespace
}  // namespace sori::test
