// What holds whatever a game does: the same bits at any pull size, a clean audio thread, and safety between threads.

#include <rapidcheck.h>

#include <random>

#include "buses/test_effects.hpp"
#include "sori/builtin_effects.hpp"
#include "sori/song_clock.hpp"
#include "support/temp_dir.hpp"
#include "support/trap.hpp"

namespace sori::test {
namespace {

class Hiss final : public Generator {
  PcmFormat format() const override { return {44'100, 1}; }
  std::size_t generate(std::span<float> samples) override {
    for (float& sample : samples) sample = static_cast<float>(random_() % 1000) / 10'000;
    return samples.size();
  }

  std::minstd_rand random_;
};

// Makes random changes to the effects of two buses.
class Fiddler {
 public:
  Fiddler(Engine& engine, unsigned seed) : engine_(engine), random_(seed) {}

  void fiddle(Frame at) {
    const Bus bus = engine_.bus(below(2) == 0 ? "sfx" : "master");
    const Seconds fade(below(2) * below(50) * 1e-3);
    const std::vector<EffectId> present = engine_.effects(bus);
    if (present.size() < 2 || (below(5) == 0 && present.size() < 5)) {
      std::unique_ptr<Effect> effect = std::make_unique<Gain>(0.9F);
      if (below(2) == 0) effect = std::make_unique<Echo>(50 + below(2000), 0.1F, 0);
      const Bus side = below(2) == 0 ? engine_.bus("ui") : Bus{};
      engine_.add_effect(bus, std::move(effect), {.position = 0, .side_chain = side, .fade = fade, .at = at}).value();
      return;
    }
    const EffectId effect = present[below(static_cast<int>(present.size()))];
    const int choice = below(5);
    if (choice == 0) engine_.remove_effect(effect, fade, at);
    if (choice == 1) engine_.bypass(effect, fade, at);
    if (choice == 2) engine_.engage(effect, fade, at);
    const auto info = engine_.info(effect);
    if (choice > 2 && info && !info->parameters.empty()) {
      engine_.set_effect(effect, "gain", static_cast<float>(below(100)) / 100, fade, at);
    }
  }

  int below(int limit) { return static_cast<int>(random_() % limit); }

 private:
  Engine& engine_;
  std::minstd_rand random_;
};

Samples fiddled(unsigned seed, Frame pull) {
  MonoRig rig;
  rig.play(sine(150, 0.25, kRate, 0.3), {.fade = 5ms});
  rig.play(sine(150, 0.2, kRate, 0.3), {.fade = 5ms, .at = 18'000});
  Fiddler fiddler(rig.engine, seed);
  for (Frame at = 0; at < 24'000; at += fiddler.below(2) * fiddler.below(1200)) fiddler.fiddle(at);
  Samples out;
  while (std::ssize(out) < 24'000) append(out, rig.run_frames(std::min<Frame>(pull, 24'000 - std::ssize(out))));
  return out;
}

TEST(AnyChanges, NeverClickAndGiveTheSameBitsAtAnyPullSize) {
  EXPECT_TRUE(rc::check([](unsigned seed) {
    const Samples whole = fiddled(seed, 24'000);
    RC_ASSERT(sharpest_bend(whole) < 0.012);
    RC_ASSERT(whole == fiddled(seed, *rc::gen::inRange(7, 1000)));
  }));
}

TEST(AudioThread, NeitherAllocatesNorLocksForEffectsMetersOrGenerators) {
  if (!trap_available()) GTEST_SKIP() << "the trap needs g++, glibc and no sanitizer";
  const TempDir folder;
  MonoRig rig(Output::kManual);
  const Voice song = rig.engine.play(std::make_shared<Hiss>());
  rig.engine.song_clock().follow(song);
  rig.engine.play(std::make_shared<Hiss>(), {.bus = rig.engine.bus("ui")});
  rig.engine.add_effect(rig.engine.bus("ui"), each_sample([](float) { return NAN; })).value();
  const MixTap tap = rig.engine.tap([](const TapBlock&) {});
  const AudioRecorder recorder = rig.engine.record_audio(folder / "mix.wav").value();
  Fiddler fiddler(rig.engine, 1);
  Samples out(480);
  for (int i = 0; i < 200; ++i) {
    fiddler.fiddle(i % 2 == 0 ? kNow : rig.engine.frame() + 1000);
    const Meter meter = i % 10 == 0 ? rig.engine.meter(rig.sfx) : Meter();
    const LoudnessMeter loudness = i % 50 == 0 ? rig.engine.loudness_meter(rig.master) : LoudnessMeter();
    ASSERT_EQ(first_forbidden_call([&] { rig.engine.render(out); }), "") << i;
  }
}

TEST(AudioThread, NeverDestroysAnEffect) {
  MonoRig rig(Output::kManual);
  auto gain = std::make_unique<Gain>(1);
  const auto diary = gain->diary;
  rig.engine.remove_effect(rig.add(std::move(gain)));
  std::jthread audio([&] { rig.run(50ms); });
  const std::thread::id audio_id = audio.get_id();
  audio.join();
  for (int i = 0; i < 2000 && !diary->destroyed; ++i) std::this_thread::sleep_for(5ms);
  ASSERT_TRUE(diary->destroyed);
  EXPECT_NE(diary->destroyed_on, audio_id);
}

TEST(Threads, ChangeAndReadWhileAnotherRenders) {
  MonoRig rig(Output::kManual);
  rig.engine.play(std::make_shared<Hiss>());
  Meter shared = rig.engine.meter(rig.master);
  LoudnessMeter loudness = rig.engine.loudness_meter(rig.sfx);
  std::atomic<Frame> rendered_until = 0;
  std::jthread audio([&](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      if (rig.engine.frame() < rendered_until) rig.run_frames(256);
      std::this_thread::yield();
    }
  });
  const auto game = [&](unsigned seed) {
    Fiddler fiddler(rig.engine, seed);
    for (int i = 0; i < 100; ++i) {
      rendered_until += 256;
      fiddler.fiddle(kNow);
      const MixTap tap = rig.engine.tap([&](const TapBlock&) { rig.engine.stats(); });
      EXPECT_LE(shared.levels().peak, 1);
      EXPECT_EQ(rig.engine.meter(rig.sfx).spectrum(64).size(), 64U);
    }
  };
  std::jthread other(game, 2);
  game(1);
  other.join();
  while (rig.engine.frame() < rendered_until) std::this_thread::yield();
  EXPECT_GT(loudness.read().true_peak_db, -60);
}

TEST(BuiltinEffects, AreAddedByTheirStructsAndKnownByTheirTypes) {
  MonoRig rig;
  const EffectId filter = rig.engine.add_effect(rig.sfx, LowPass{.frequency = 4000}).value();
  EXPECT_EQ(rig.engine.find_effect(rig.sfx, "low_pass"), filter);
  rig.play(sine(1000, 1));
  rig.engine.set_effect(filter, "frequency", 1000, 100ms);
  rig.run(200ms);
  EXPECT_NEAR(decibels(fit_sine(rig.run(100ms), 1000).amplitude / 0.5), -3.01, 0.1);
  EXPECT_FALSE(rig.engine.add_effect(rig.sfx, LowPass{.frequency = -1}));
  EXPECT_FALSE(rig.engine.add_effect(rig.sfx, LowPass{}, {.side_chain = rig.engine.bus("ui")}));
}

TEST(BuiltinEffects, ComeAndGoWithNoClickAndThenSleepInEveryLayout) {
  for (const int channels : {1, 2, 6, 8}) {
    for (const EffectType& type : effect_types()) {
      if (type.needs_file) continue;
      Rig rig({.channels = channels});
      const Bus sfx = rig.engine.bus("sfx");
      const Voice tone = rig.play(sine(100, 0.1, kRate, 0.25), {.loop = true});
      Samples out = rig.left(33ms);
      const EffectId effect = rig.engine.add_effect(sfx, {.type = std::string(type.name)}).value();
      append(out, rig.left(101ms));
      rig.engine.bypass(effect);
      append(out, rig.left(53ms));
      rig.engine.engage(effect);
      append(out, rig.left(101ms));
      rig.engine.stop(tone);
      while (rig.engine.effect_activity().ran_until > rig.engine.frame()) {
        ASSERT_LT(rig.engine.frame(), 20 * kRate) << type.name;
        append(out, rig.left(100ms));
      }
      append(out, rig.left(10ms));
      EXPECT_THAT(out, testing::AllOf(HasNoClick(), EndsInSilence())) << type.name << " in " << channels;
    }
  }
}

}  // namespace
}  // namespace sori::test
