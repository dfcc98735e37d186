// Where sounds are: level, direction, filters and speakers.

#include <cmath>
#include <numeric>

#include "support/rig.hpp"

namespace sori::test {
namespace {

using testing::ElementsAre;
using testing::FloatNear;

constexpr float kDegree = static_cast<float>(M_PI / 180);

auto near(float value) { return FloatNear(value, 1e-4F); }
Vec3 around(float degrees, float distance = 1) {
  return {distance * std::sin(degrees * kDegree), 0, -distance * std::cos(degrees * kDegree)};
}
float power_of(const Samples& frame) { return std::inner_product(frame.begin(), frame.end(), frame.begin(), 0.0F); }

// The gains of a new voice, on its very first frame.
Samples gains_of(Rig& rig, PlayOptions options) {
  const Frame start = options.at = rig.engine.earliest_frame();
  rig.play(Samples(8, 1), options);
  rig.run_frames(start - rig.engine.frame());
  Samples first = rig.run_frames(1);
  rig.run(10ms);
  return first;
}

float level_at(float distance, const Spatial& spatial) {
  Rig rig;
  return std::sqrt(power_of(gains_of(rig, {.position = Vec3{0, 0, -distance}, .spatial = spatial})));
}

TEST(Attenuation, FollowsEachRolloff) {
  EXPECT_THAT(level_at(0.5F, {}), near(1));
  EXPECT_THAT(level_at(8, {}), near(0.125F));
  EXPECT_THAT(level_at(8, {.min_distance = 2}), near(0.25F));
  EXPECT_THAT(level_at(4, {.rolloff = Rolloff::kExponential, .rolloff_factor = 2}), near(1.0F / 16));
  EXPECT_THAT(level_at(4, {.rolloff = Rolloff::kLinear, .min_distance = 2, .max_distance = 10}), near(0.75F));
  EXPECT_THAT(level_at(15, {.rolloff = Rolloff::kCurve, .curve = {{0, 1}, {10, 0.8F}, {20, 0.2F}}}), near(0.5F));
  EXPECT_THAT(level_at(8, {.max_distance = 10}), near(0.125F));
  EXPECT_EQ(level_at(10, {.max_distance = 10}), 0);
  EXPECT_THAT(level_at(4, {.blend = 0.5F}), near(0.625F));
}

TEST(Attenuation, AConeIsQuieterFromBehind) {
  Rig rig;
  for (const auto& [degrees, gain] : {std::pair{0.0F, 1.0F}, {25.0F, 1.0F}, {60.0F, 0.6F}, {170.0F, 0.2F}}) {
    const Spatial cone{.cone_inner = 60, .cone_outer = 180, .cone_gain = 0.2F};
    const Samples gains = gains_of(rig, {.position = Vec3{0, 0, 1}, .direction = around(degrees), .spatial = cone});
    EXPECT_NEAR(std::sqrt(power_of(gains)), gain, 1e-3) << degrees;
  }
}

TEST(Panning, KeepsConstantPowerInEveryLayout) {
  for (int channels = 1; channels <= kMaxChannels; ++channels) {
    Rig rig({.channels = channels});
    for (int degrees = 0; degrees < 360; degrees += 15) {
      Vec3 position = around(static_cast<float>(degrees), 0.7F);
      position.y = static_cast<float>(degrees % 4) * 0.2F;
      const Samples gains = gains_of(rig, {.position = position});
      EXPECT_NEAR(power_of(gains), 1, 1e-4) << channels << " channels, " << degrees;
      EXPECT_TRUE(channels < 6 || gains[3] == 0);
    }
  }
}

TEST(Panning, ASourceAtASpeakerComesFromThatOneAlone) {
  const std::vector<std::tuple<int, float, int>> cases{{2, -90, 0}, {2, 90, 1},  {4, 45, 1},  {4, -135, 2}, {6, 0, 2},
                                                       {6, -30, 0}, {6, 110, 5}, {8, -90, 6}, {8, 150, 5}};
  for (const auto& [channels, degrees, speaker] : cases) {
    Rig rig({.channels = channels});
    EXPECT_THAT(gains_of(rig, {.position = around(degrees)})[speaker], near(1)) << channels << ", " << degrees;
  }
}

TEST(Panning, ASourceAtTheListenerOrAllAroundIsCentred) {
  Rig rig;
  EXPECT_THAT(gains_of(rig, {.position = Vec3{}}), ElementsAre(near(kCentre), near(kCentre)));
  EXPECT_THAT(gains_of(rig, {.position = around(90), .spatial = Spatial{.spread = 1}}),
              ElementsAre(near(kCentre), near(kCentre)));
  const Samples large = gains_of(rig, {.position = around(90), .spatial = Spatial{.radius = 1}});
  EXPECT_THAT(large, ElementsAre(near(0.5F), near(std::sqrt(0.75F))));
}

TEST(Panning, AStereoClipIsPlacedAndOpensWithSpread) {
  Rig rig;
  const Sound sound = rig.load(interleave({constant(0.5F, 1), constant(0.25F, 1)}), {.channels = 2});
  rig.engine.play(sound, {.position = around(90)});
  EXPECT_THAT(rig.run_frames(1), ElementsAre(near(0), near(0.75F * kCentre)));
  rig.engine.stop(sound);
  rig.engine.play(sound, {.position = around(90, 2), .spatial = Spatial{.spread = 1}});
  rig.run(20ms);
  EXPECT_THAT(rig.run_frames(1), ElementsAre(near(0.25F), near(0.125F)));
}

TEST(Panning, ASoundThatIsNever3dIgnoresItsPosition) {
  Rig rig;
  const Sound sound = rig.load(constant(1, 1), {}, {.settings = {.spatial = {.enabled = false}}});
  rig.engine.set_position(rig.engine.play(sound, {.position = around(90, 50)}), around(-90, 50));
  rig.run(50ms);
  EXPECT_THAT(rig.run_frames(1), ElementsAre(near(kCentre), near(kCentre)));
}

TEST(Listeners, PositionAndDirectionCountExceptForRelativeSounds) {
  Rig rig;
  rig.engine.set_position(rig.engine.listener(), {10, 0, 0});
  rig.engine.set_direction(rig.engine.listener(), {1, 0, 0});
  EXPECT_THAT(gains_of(rig, {.position = Vec3{10, 0, 2}}), ElementsAre(near(0), near(0.5F)));
  EXPECT_THAT(gains_of(rig, {.position = Vec3{-2, 0, 0}, .relative = true}), ElementsAre(near(0.5F), near(0)));
  rig.engine.set_direction(rig.engine.listener(), {0, 1, 0});
  EXPECT_THAT(gains_of(rig, {.position = Vec3{12, 0, 0}}), ElementsAre(near(0), near(0.5F)));
}

TEST(Listeners, ASoundPlaysOnceForTheNearest) {
  Rig rig;
  rig.engine.set_listener_count(kMaxListeners);
  for (int i = 0; i < kMaxListeners; ++i)
    rig.engine.set_position(rig.engine.listener(i), {100.0F * static_cast<float>(i), 0, 0});
  EXPECT_THAT(gains_of(rig, {.position = Vec3{698, 0, 0}}), ElementsAre(near(0.5F), near(0)));
  EXPECT_THAT(gains_of(rig, {.position = Vec3{50, 0, 0}}), ElementsAre(near(kCentre / 50), near(kCentre / 50)));
}

TEST(Space, HandednessAndUnitsAreSettings) {
  Rig rig({.channels = 6});
  rig.engine.set_space({.units_per_metre = 100, .left_handed = true});
  EXPECT_THAT(gains_of(rig, {.position = Vec3{0, 0, 400}})[2], near(0.25F));
  rig.engine.set_direction(rig.engine.listener(), {1, 0, 0});
  EXPECT_THAT(gains_of(rig, {.position = Vec3{100 * std::cos(30 * kDegree), 0, -50}})[1], near(1));
}

TEST(Space, TheScreenPresetPansGraduallyWithNoDoppler) {
  Rig rig;
  rig.engine.set_space(Space::screen(1280));
  EXPECT_THAT(gains_of(rig, {.position = Vec3{320, 100, 0}}), ElementsAre(near(0.5F), near(std::sqrt(0.75F))));
  EXPECT_THAT(gains_of(rig, {.position = Vec3{-1280, 0, 0}}), ElementsAre(near(0.5F), near(0)));
  rig.play(sine(1000, 1), {.position = Vec3{-100, 0, 0}, .velocity = Vec3{9000, 0, 0}});
  rig.run(10ms);
  EXPECT_GT(fit_sine(rig.left(100ms), 1000).sinad_db, 100);
}

TEST(Speakers, SwitchWhilePlayingWithoutAClick) {
  Rig rig({.channels = 8});
  rig.play(constant(0.5F, 2), {.position = around(150)});
  Samples out;
  for (const auto& [speakers, loudest] : {std::pair{Speakers::kSevenPointOne, 5},
                                          {Speakers::kStereo, 1},
                                          {Speakers::kQuad, 5},
                                          {Speakers::kMono, 0},
                                          {Speakers::kFivePointOne, 5}}) {
    rig.engine.set_speakers(speakers);
    std::ranges::copy(rig.run(30ms), std::back_inserter(out));
    const Samples last(out.end() - 8, out.end());
    EXPECT_NEAR(power_of(last), 0.25, 1e-4);
    EXPECT_EQ(std::ranges::max_element(last) - last.begin(), loudest);
  }
  for (int c = 0; c < 8; ++c) EXPECT_THAT(channel(out, c, 8), HasNoClick());
}

double response_db(double hz, const PlayOptions& options, const Space& space = {}) {
  Rig rig;
  rig.engine.set_space(space);
  rig.play(sine(hz, 1), options);
  rig.run(200ms);
  return decibels(fit_sine(rig.left(200ms), hz).amplitude / (0.5 * kCentre));
}

TEST(Filters, AreThreeDbDownAtTheirFrequencyAndFallTwelveAnOctave) {
  for (const float hz : {50.0F, 1000.0F, 12'000.0F}) {
    EXPECT_NEAR(response_db(hz, {.low_pass = hz}), -3.01, 0.02);
    EXPECT_NEAR(response_db(hz, {.high_pass = hz}), -3.01, 0.02);
  }
  EXPECT_NEAR(response_db(2000, {.low_pass = 250}), -36.2, 0.1);
  EXPECT_NEAR(response_db(250, {.low_pass = 8000, .high_pass = 2000}), -36.2, 0.1);
}

TEST(Filters, AirAndOcclusionDull) {
  const PlayOptions far{.volume = 100, .position = Vec3{0, 0, -100}};
  EXPECT_NEAR(response_db(4300, far), 0, 0.01);
  EXPECT_NEAR(response_db(4300, far, {.air_absorption = 1}), -3, 0.1);
  EXPECT_NEAR(response_db(50, {.occlusion = 1}), -15, 0.1);
  EXPECT_NEAR(response_db(600, {.occlusion = 1}), -18, 0.1);
}

TEST(Filters, ComeAndGoWithoutAClickAndLeaveTheSoundUntouched) {
  Rig rig;
  const Samples clip = sine(300, 2, kRate, 0.9);
  const Voice voice = rig.play(clip, {.pan = -1});
  rig.engine.set_low_pass(voice, 200, 0s, 1001);
  rig.engine.set_low_pass(voice, 0, 0s, 5003);
  rig.engine.set_high_pass(voice, 3000, 0s, 9005);
  rig.engine.set_high_pass(voice, 0, 50ms, 13'007);
  rig.engine.set_occlusion(voice, 1, 0s, 20'000);
  rig.engine.set_occlusion(voice, 0, 0s, 30'000);
  const Samples out = rig.left(1s);
  EXPECT_THAT(out, HasNoClick());
  EXPECT_GT(rms(std::span(out).subspan(20'240, 480)), 0.5);
  EXPECT_LT(rms(std::span(out).subspan(25'000, 480)), 0.12);
  EXPECT_EQ(max_difference(std::span(out).first(1001), std::span(clip).first(1001)), 0);
  EXPECT_EQ(max_difference(std::span(out).subspan(36'000), std::span(clip).subspan(36'000, 12'000)), 0);
}

TEST(Filters, RingOutPastTheEndOfTheClip) {
  Rig rig;
  rig.play(Samples(100, 1), {.low_pass = 200});
  EXPECT_THAT(rig.left(20ms), testing::AllOf(HasNoClick(), EndsInSilence()));
}

TEST(Hrtf, PlacesSoundsAboutAsLoudAsPanningAndLeavesMusicAlone) {
  Rig rig;
  rig.engine.set_hrtf(true);
  const Samples music = noise(2 * 4800);
  rig.engine.play(rig.load(music, {.channels = 2}), {.bus = rig.engine.bus("music")});
  EXPECT_EQ(rig.run(100ms), music);

  const Samples hiss = noise(kRate, 2, 0.1F);
  double power = 0;
  for (int degrees = 0; degrees < 360; degrees += 30) {
    const Voice voice = rig.play(hiss, {.position = around(static_cast<float>(degrees)), .low_pass = 8000});
    rig.run(20ms);
    const Samples out = rig.run(100ms);
    const double sideways = decibels(rms(channel(out, 1)) / rms(channel(out, 0)));
    EXPECT_TRUE(degrees % 180 == 0 ? std::abs(sideways) < 1 : (degrees < 180 ? sideways : -sideways) > 3) << degrees;
    power += 2 * std::pow(rms(out), 2) / 12;
    rig.engine.stop(voice);
  }
  rig.engine.set_hrtf(false);
  rig.play(hiss, {.position = around(0), .low_pass = 8000});
  rig.run(20ms);
  EXPECT_NEAR(10 * std::log10(power / (2 * std::pow(rms(rig.run(100ms)), 2))), 0, 2);
}

TEST(Hrtf, SwitchesWhilePlayingWithoutAClick) {
  Rig rig;
  rig.play(sine(200, 1), {.position = around(60)});
  Samples out;
  for (const bool on : {false, true, false, true}) {
    rig.engine.set_hrtf(on);
    std::ranges::copy(rig.run(53ms), std::back_inserter(out));
    EXPECT_GT(rms(std::span(out).last(2000)), 0.15);
  }
  for (const int side : {0, 1}) EXPECT_THAT(channel(out, side), HasNoClick());
  EXPECT_THAT(rig.engine.load_hrtf("no.sofa").error().message, testing::HasSubstr("no.sofa"));
}

TEST(BadCalls, ThatPlaceThingsAreRefusedToo) {
  Rig rig;
  const Voice voice = rig.play(constant(0.5F, 1), {.position = around(-90)});
  for (const float bad : {NAN, INFINITY}) {
    rig.engine.set_position(voice, {0, bad, 0});
    rig.engine.set_velocity(rig.engine.listener(), {bad, 0, 0});
    rig.engine.set_direction(rig.engine.listener(), {0, 0, 1}, {0, 0, bad});
    rig.engine.set_low_pass(voice, bad);
    rig.engine.set_space({.doppler = bad});
    EXPECT_FALSE(rig.play(constant(1, 1), {.position = Vec3{}, .spatial = Spatial{.radius = bad}}));
  }
  rig.engine.set_direction(rig.engine.listener(), {});
  rig.engine.set_position(Voice{}, {1, 0, 0});
  EXPECT_EQ(rig.log().size(), 12);
  EXPECT_THAT(rig.left(50ms), testing::Each(0.5F));
}

}  // namespace
}  // namespace sori::test
