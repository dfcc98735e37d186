#include <gmock/gmock.h>

#include <algorithm>
#include <cstdlib>

#include "device_rig.hpp"

namespace sori::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::IsEmpty;

TEST(Start, AFirstSoundIsHeardWholeEvenOnASlowOutput) {
  for (const Seconds start_time : {0ms, 100ms, 2000ms}) {
    const HostTime before = SimulatedClock().now();
    DeviceRig rig({{.id = "a", .delay = 150ms, .start_time = start_time}});
    EXPECT_LT(rig.now() - before, 600ms);
    const Samples sound = noise(2 * 4800);
    const Voice voice = rig.engine->play(rig.engine->load_pcm(sound, {.rate = kRate, .channels = 2}).value());
    while (rig.engine->state(voice) != VoiceState::kStopped) rig.run(1ms);
    rig.engine = nullptr;
    const Samples played = rig.backend->played("a");
    EXPECT_FALSE(std::ranges::search(played, channel(sound, 0)).empty()) << start_time.count();
  }
}

TEST(Start, TimeDoesNotWaitForEverForAnOutputThatNeverStarts) {
  DeviceRig rig({{.id = "a", .start_time = 1h}});
  rig.run(3s);
  const Frame frame = rig.engine->frame();
  rig.run(5s);
  EXPECT_NEAR(static_cast<double>(rig.engine->frame() - frame) / kRate, 5, 0.05);
}

TEST(Destruction, FadesOutAndWaitsUntilThatIsHeard) {
  DeviceRig rig({{.id = "a", .buffer = 200ms}});
  rig.play_tone();
  rig.run(1s);
  rig.engine = nullptr;
  const Samples played = rig.backend->played("a");
  EXPECT_FALSE(rig.backend->is_open());
  EXPECT_LT(sharpest_bend(std::span(played).last(kRate / 2)), kToneBend);
  EXPECT_EQ(played.back(), 0);
}

TEST(Finished, ComesOnlyOnceThePlayerHasHeardTheEnd) {
  DeviceRig rig({{.id = "a", .delay = 200ms}});
  rig.play_ruler({.from = DeviceRig::kRulerLength - 500ms});
  rig.run(690ms);
  EXPECT_THAT(rig.news(), IsEmpty());
  rig.run(50ms);
  EXPECT_THAT(rig.news(), ElementsAre("finished"));
}

TEST(Suspend, StopsTimeReleasesTheDeviceAndLosesNothing) {
  DeviceRig rig({{.id = "a", .start_time = 100ms}});
  const Voice ruler = rig.play_ruler();
  rig.engine->set_volume(rig.engine->bus("master"), 0.5F);
  rig.run(1s);
  rig.engine->suspend();
  EXPECT_TRUE(rig.engine->is_suspended());
  EXPECT_FALSE(rig.backend->is_open());
  const Frame frame = rig.engine->frame();
  const Seconds position = rig.engine->heard_position(ruler);
  const Voice tone = rig.play_tone();
  rig.run(60s);
  EXPECT_EQ(rig.engine->frame(), frame);
  EXPECT_EQ(rig.engine->heard_position(ruler), position);
  EXPECT_EQ(rig.engine->position(tone), 0s);
  EXPECT_EQ(rig.engine->volume(rig.engine->bus("master")), 0.5F);

  rig.engine->stop(tone);
  rig.engine->resume();
  while (!rig.truth()) rig.run(100us);
  EXPECT_NEAR(rig.truth()->count(), position.count(), 0.003);
  EXPECT_EQ(rig.engine->stats().device_underruns, 0);
}

TEST(Suspend, DoesNotClick) {
  DeviceRig rig({{"a"}});
  rig.play_tone();
  rig.run(100ms);
  const HostTime since = rig.now();
  rig.run(101ms);
  rig.engine->suspend();
  rig.engine->resume();
  rig.run(200ms);
  EXPECT_LT(sharpest_bend(rig.backend->played("a", since)), kToneBend);
}

TEST(Suspend, StopsTimeWithNoDeviceToo) {
  for (const Output output : {Output::kDevice, Output::kNone}) {
    DeviceRig rig({}, {.output = output});
    rig.run(1s);
    rig.engine->suspend();
    rig.run(500ms);
    rig.engine->resume();
    rig.run(1s);
    EXPECT_NEAR(static_cast<double>(rig.engine->frame()) / kRate, 2, 0.06);
  }
}

TEST(Suspend, FadesAndStopsManualOutput) {
  Engine engine({.output = Output::kManual});
  engine.play(engine.load_pcm(constant(0.5F, 2), {.rate = kRate, .channels = 2}).value());
  Samples out(2 * 4800);
  engine.render(out);
  engine.suspend();
  engine.render(out);
  EXPECT_NEAR(out.front(), 0.5, 0.001);
  EXPECT_EQ(out.back(), 0);
  EXPECT_LT(sharpest_bend(channel(out, 0)), 0.001);
  const Frame frame = engine.frame();
  engine.render(out);
  EXPECT_EQ(engine.frame(), frame);
  engine.resume();
  engine.render(out);
  EXPECT_EQ(out.back(), 0.5F);
}

TEST(Focus, LosingItFadesOutWhileTimeAndTheSetVolumeGoOn) {
  DeviceRig rig({{"a"}});
  const Bus master = rig.engine->bus("master");
  rig.engine->set_volume(master, 0.8F);
  rig.play_tone();
  rig.run(100ms);
  const HostTime since = rig.now();
  rig.engine->set_focused(false);
  rig.run(1s);
  EXPECT_EQ(peak(rig.backend->played("a", since + 100ms)), 0);
  EXPECT_EQ(rig.engine->volume(master), 0.8F);
  EXPECT_EQ(rig.engine->effective_volume(master), 0);
  EXPECT_FALSE(rig.engine->is_muted(master));
  EXPECT_GT(rig.engine->frame(), kRate);

  rig.engine->set_focused(true);
  rig.run(200ms);
  EXPECT_EQ(rig.engine->effective_volume(master), 0.8F);
  EXPECT_NEAR(peak(rig.backend->played("a", rig.now() - 50ms)), 0.4, 1e-3);
  EXPECT_LT(sharpest_bend(rig.backend->played("a", since)), kToneBend);
}

TEST(Focus, CanBeIgnored) {
  DeviceRig rig({{"a"}}, {.mute_on_focus_loss = false});
  rig.play_tone();
  rig.engine->set_focused(false);
  rig.run(200ms);
  EXPECT_NEAR(peak(rig.backend->played("a", rig.now() - 50ms)), 0.5, 1e-3);
}

void expect_audio_is_off(const DeviceRig& rig) {
  rig.play_ruler({.from = DeviceRig::kRulerLength - 500ms});
  rig.run(450ms);
  EXPECT_THAT(rig.news(), IsEmpty());
  rig.run(100ms);
  EXPECT_THAT(rig.news(), ElementsAre("finished"));
  EXPECT_THAT(rig.backend->requests(), IsEmpty());
  EXPECT_THAT(rig.engine->devices().list(), IsEmpty());
}

TEST(AudioOff, BySettingOpensNothingWhileTimeRuns) {
  expect_audio_is_off(DeviceRig({{"a"}}, {.output = Output::kNone}));
}

void set_audio_variable(const char* value) {
#ifdef _WIN32
  _putenv_s("SORI_AUDIO", value != nullptr ? value : "");
#else
  value != nullptr ? setenv("SORI_AUDIO", value, 1) : unsetenv("SORI_AUDIO");
#endif
}

TEST(AudioOff, ByEnvironmentDoesTheSame) {
  for (const char* value : {"off", "OFF", "0"}) {
    set_audio_variable(value);
    expect_audio_is_off(DeviceRig({{"a"}}));
  }
  set_audio_variable("of");
  const DeviceRig rig({{"a"}});
  set_audio_variable(nullptr);
  EXPECT_EQ(rig.active(), "a");
  EXPECT_THAT(rig.warnings, ElementsAre(testing::HasSubstr("SORI_AUDIO")));
}

}  // namespace
}  // namespace sori::test
