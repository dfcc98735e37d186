#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <cmath>

#include "device_rig.hpp"
#include "support/eventually.hpp"

namespace sori::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(Devices, AreListedAndTheDefaultPlays) {
  DeviceRig rig({{"a"}, {"b", 44'100, 6}});
  EXPECT_THAT(rig.engine->devices().list(),
              ElementsAre(DeviceInfo{"a", "Output a", 48'000, 2, true}, DeviceInfo{"b", "Output b", 44'100, 6, false}));
  EXPECT_EQ(rig.active(), "a");
  EXPECT_EQ(rig.engine->devices().chosen(), "");
  EXPECT_THAT(rig.news(), IsEmpty());
}

TEST(Devices, FollowTheDefaultWithNoClickOnEither) {
  DeviceRig rig({{"a"}, {"b"}});
  rig.play_tone();
  rig.run(500ms);
  rig.backend->set_default("b");
  rig.run(1s);
  EXPECT_THAT(rig.news(), ElementsAre("list", "active:b"));
  const Samples old = rig.backend->played("a");
  const Samples fresh = rig.backend->played("b");
  EXPECT_LT(sharpest_bend(std::span(old).last(10'000)), kToneBend);
  EXPECT_EQ(old.back(), 0);
  EXPECT_LT(sharpest_bend(fresh), kToneBend);
  EXPECT_LT(peak(std::span(fresh).first(20)), 0.02);
  EXPECT_GT(fresh.size(), kRate / 2);
  EXPECT_NEAR(peak(fresh), 0.5, 1e-3);
}

TEST(Devices, AChosenOneIsLeftWhenItGoesAndTakenAgainWhenItReturns) {
  for (const bool quietly : {false, true}) {
    DeviceRig rig({{"a"}, {"b"}, {"c"}});
    rig.play_ruler();
    ASSERT_TRUE(rig.engine->devices().choose("Output b"));
    rig.run(2s);
    rig.backend->set_default("c");
    rig.run(1s);
    EXPECT_THAT(rig.news(), ElementsAre("active:b", "list"));

    rig.backend->unplug("b", quietly);
    rig.run(1s);
    EXPECT_THAT(rig.news(), ElementsAre("list", "active:c"));
    EXPECT_TRUE(rig.truth());
    EXPECT_EQ(rig.engine->devices().chosen(), "b");

    rig.backend->plug({"b"});
    rig.run(1s);
    EXPECT_THAT(rig.news(), ElementsAre("list", "active:b"));
    EXPECT_NEAR(rig.truth().value().count(), 5, quietly ? 0.5 : 0.05);

    ASSERT_TRUE(rig.engine->devices().choose(""));
    rig.run(1s);
    EXPECT_EQ(rig.active(), "c");
  }
}

TEST(Devices, ASavedChoiceWaitsForItsOutput) {
  DeviceRig rig({{"a"}}, {.device = "usb"});
  EXPECT_EQ(rig.active(), "a");
  rig.backend->plug({"usb"});
  rig.run(1s);
  EXPECT_EQ(rig.active(), "usb");
}

TEST(Devices, AnUnknownChoiceIsRefusedWithTheList) {
  DeviceRig rig({{"a"}, {"b"}}, {.device = "b"});
  EXPECT_EQ(rig.engine->devices().choose("c").error().message,
            R"(no output is called "c": the outputs are "a" (Output a), "b" (Output b))");
  EXPECT_EQ(rig.engine->devices().chosen(), "b");
}

TEST(Devices, WithNoneTimeRunsAndAFadeKeepsItsPlaceUntilOneAppears) {
  DeviceRig rig({});
  const Voice ruler = rig.play_ruler();
  rig.engine->set_volume(ruler, 0.5F, 40s);
  rig.run(15s);
  EXPECT_EQ(rig.active(), "none");
  EXPECT_NEAR(rig.engine->heard_position(ruler).count(), 15, 0.05);

  rig.backend->plug({"a"});
  rig.run(1s);
  EXPECT_THAT(rig.news(), ElementsAre("list", "active:a"));
  EXPECT_NEAR(rig.truth().value().count(), 16, 0.05);
  EXPECT_NEAR(rig.backend->heard_at(rig.now())[1], 0.5 * (1 - 0.5 * 16 / 40), 0.002);
  EXPECT_THAT(rig.warnings, IsEmpty());
}

TEST(Devices, AnotherRateAndChannelCountKeepPitchAndPlace) {
  DeviceRig rig({{"a"}, {"b", 44'100, 6}, {"c", 96'000, 1}});
  const Voice tone = rig.play_tone();
  for (const auto& [id, rate, channels] : {std::tuple{"b", 44'100, 6}, {"c", 96'000, 1}}) {
    ASSERT_TRUE(rig.engine->devices().choose(id));
    rig.run(500ms);
    const HostTime since = rig.now();
    rig.run(500ms);
    EXPECT_EQ(rig.backend->requests().back(), (StreamRequest{id, rate, channels, Config().latency}));
    EXPECT_EQ(rig.engine->channels(), channels);
    const SineFit fit = fit_sine(rig.backend->played(id, since), 200, rate);
    EXPECT_GT(fit.sinad_db, 90);
    EXPECT_GT(fit.amplitude, 0.49);
  }
  EXPECT_EQ(rig.engine->state(tone), VoiceState::kPlaying);
  EXPECT_NEAR(static_cast<double>(rig.engine->frame()) / kRate, 2, 0.06);
}

TEST(Devices, AStreamedSoundKeepsItsPlaceThroughALossAndAnotherFormat) {
  const TempDir folder;
  DeviceRig rig({{"a"}});
  const Voice voice =
      rig.engine->play(rig.engine->load(write_stereo_wav(folder, ruler_samples()), {.hold = Hold::kStreamed}).value());
  const HostTime start = rig.now();
  rig.run(500ms);
  rig.backend->unplug("a");
  rig.run(1s);
  rig.backend->plug({"b", 44'100, 6});
  rig.run(2s);
  // The file is read in real time, which simulated time has outrun.
  ASSERT_TRUE(eventually([&] {
    rig.run(2ms);
    const std::span<const float> frame = rig.backend->heard_at(rig.now());
    return !frame.empty() && std::abs(frame[1] - 0.5) < 1e-5;
  }));
  EXPECT_NEAR(rig.truth().value().count(), Seconds(rig.now() - start).count(), 0.05);
  EXPECT_NEAR(rig.truth().value().count(), rig.engine->heard_position(voice).count(), 0.001);
}

TEST(Devices, AFixedChannelCountIsKept) {
  DeviceRig rig({{"a", 48'000, 6}}, {.channels = 2});
  EXPECT_EQ(rig.backend->requests().back().channels, 2);
}

TEST(Devices, AStreamThatDiesOrHangsIsReplaced) {
  DeviceRig rig({{"a"}});
  rig.play_ruler();
  rig.run(2s);
  rig.backend->kill_stream();
  rig.run(200ms);
  EXPECT_NEAR(rig.truth().value().count(), 2.2, 0.05);
  rig.run(2s);
  rig.backend->stall(1h);
  rig.run(4s);
  EXPECT_NEAR(rig.truth().value().count(), 8.2, 0.4);
  EXPECT_EQ(rig.backend->requests().size(), 3);
  EXPECT_THAT(rig.news(), IsEmpty());
}

TEST(Devices, OneThatRefusesIsReportedOnceAndTriedAgain) {
  DeviceRig rig({{.id = "a", .refuses = true}});
  rig.run(5s);
  EXPECT_THAT(rig.warnings, ElementsAre("cannot play on \"Output a\": it is busy"));
  EXPECT_NEAR(static_cast<double>(rig.engine->frame()) / kRate, 5, 0.05);
  rig.backend->find("a")->refuses = false;
  rig.run(1s);
  EXPECT_EQ(rig.active(), "a");
}

TEST(Devices, AChosenOneThatRefusesDoesNotKeepInterruptingTheDefault) {
  DeviceRig rig({{"a"}, {.id = "b", .refuses = true}}, {.device = "b"});
  rig.run(30s);
  EXPECT_EQ(rig.active(), "a");
  EXPECT_LE(rig.backend->requests().size(), 4);
}

TEST(Devices, AMoveInTheSystemMixerStandsUnlessTheGameChose) {
  DeviceRig rig({{"a"}, {"b"}});
  rig.backend->move_stream("b");
  rig.run(1s);
  EXPECT_EQ(rig.active(), "b");
  ASSERT_TRUE(rig.engine->devices().choose("a"));
  rig.run(1s);
  EXPECT_EQ(rig.active(), "a");
}

TEST(Latency, IsAskedForReportedAndCanBeChanged) {
  DeviceRig rig({{.id = "a", .delay = 100ms}});
  Devices& devices = rig.engine->devices();
  rig.run(1s);
  EXPECT_NEAR(devices.latency().count(), 0.12, 0.01);
  ASSERT_TRUE(devices.set_latency(60ms));
  rig.run(2s);
  EXPECT_NEAR(devices.latency().count(), 0.16, 0.02);
  EXPECT_THAT(devices.set_latency(Seconds(NAN)).error().message, HasSubstr("not between"));
  EXPECT_FALSE(devices.set_latency(20s));
  EXPECT_EQ(rig.engine->stats().device_underruns, 0);
}

TEST(Latency, GrowsWhenItDoesNotHold) {
  DeviceRig rig({{"a"}});
  rig.run(1s);
  for (std::uint64_t gaps = 1; gaps <= 5; ++gaps) {
    EXPECT_EQ(rig.backend->requests().size(), 1);
    rig.backend->stall(50ms);
    rig.run(500ms);
    EXPECT_EQ(rig.engine->stats().device_underruns, gaps);
  }
  EXPECT_EQ(rig.backend->requests().back().latency, 2 * Config().latency);
}

TEST(Devices, WhateverHappensSoundIsBackWithinASecondAndTimeNeverGoesBack) {
  EXPECT_TRUE(rc::check([] {
    DeviceRig rig({{"a"}});
    const Voice tone = rig.play_tone();
    Frame last = 0;
    for (int events = *rc::gen::inRange(1, 8); events > 0; --events) {
      const std::string id = *rc::gen::element("a", "b", "c");
      switch (*rc::gen::inRange(0, 6)) {
        case 0:
          rig.backend->unplug(id, *rc::gen::arbitrary<bool>());
          break;
        case 1:
          rig.backend->set_default(id);
          break;
        case 2:
          static_cast<void>(rig.engine->devices().choose(id));
          break;
        case 3:
          rig.engine->is_suspended() ? rig.engine->resume() : rig.engine->suspend();
          break;
        default:
          if (!rig.backend->find(id)) rig.backend->plug({id, *rc::gen::element(48'000, 16'000)});
      }
      rig.run(Seconds(*rc::gen::element(0.0, 0.004, 0.03, 0.25)));
      RC_ASSERT(rig.engine->frame() >= last);
      last = rig.engine->frame();
    }
    rig.engine->resume();
    if (rig.backend->devices().empty()) rig.backend->plug({"d"});
    rig.run(900ms);
    const HostTime since = rig.now();
    rig.run(100ms);
    RC_ASSERT(peak(rig.backend->played(rig.active(), since)) > 0.49);
    RC_ASSERT(rig.engine->state(tone) == VoiceState::kPlaying);
  }));
}

}  // namespace
}  // namespace sori::test
