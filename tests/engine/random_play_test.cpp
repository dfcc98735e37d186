// Properties that hold for any sequence of calls.

#include <rapidcheck.h>

#include <random>

#include "support/rig.hpp"
#include "support/trap.hpp"

namespace sori::test {
namespace {

constexpr Frame kScriptFrames = 12'000;

// Schedules random calls of every kind on quiet looping tones, all of which start smoothly.
class Script {
 public:
  Script(Rig& rig, std::uint32_t seed, bool gentle) : audio_(rig.engine), random_(seed), gentle_(gentle) {
    buses_ = {audio_.bus("sfx"), audio_.bus("music"), *audio_.add_bus("inner", audio_.bus("sfx"))};
    targets_ = {audio_.bus("master"), buses_[0], buses_[2], audio_.tag("some"), emitter_};
    for (const int rate : {48'000, 44'100, 8000, 96'000}) {
      const Samples tone = sine(50, 0.1, rate, 0.3);
      const bool stereo = sounds_.size() % 2 == 1;
      sounds_.push_back(rig.load(stereo ? interleave({tone, tone}) : tone, {rate, stereo ? 2 : 1}));
      targets_.emplace_back(sounds_.back());
    }
    for (int i = 0; i < 150; ++i) call(static_cast<Frame>(between(0, kScriptFrames - 2000)) / 50 * 50 + below(2));
  }

 private:
  float between(float low, float high) { return std::uniform_real_distribution<float>(low, high)(random_); }
  int below(std::size_t count) { return static_cast<int>(random_() % count); }
  Vec3 place() { return {between(-3, 3), between(-1, 1), between(-3, 3)}; }
  float pitch() { return gentle_ ? between(0.5F, 2) : std::exp2(between(-10, 10)); }

  void call(Frame at) {
    const Batch batch = audio_.batch(at);
    const Target target = targets_[below(targets_.size())];
    const Seconds fade(below(2) == 0 ? 0 : between(0, 0.05F));
    const Sound sound = sounds_[below(sounds_.size())];
    switch (below(22)) {
      case 0:
        audio_.stop(target, fade);
        break;
      case 1:
        audio_.pause(target, fade);
        break;
      case 2:
      case 3:
        audio_.resume(target, fade);
        break;
      case 4:
        audio_.seek(target, Seconds(between(0, 0.1F)), fade);
        break;
      case 5:
        below(3) == 0 ? audio_.mute(target, fade) : audio_.unmute(target, fade);
        break;
      case 6:
        audio_.set_volume(target, between(0, 1), fade);
        break;
      case 7:
        audio_.set_pitch(target, pitch(), fade);
        break;
      case 8:
        audio_.set_pan(target, between(-1, 1), fade);
        break;
      case 9:
        below(2) == 0 ? audio_.add_to_tag(audio_.tag("some"), sound)
                      : audio_.remove_from_tag(audio_.tag("some"), sound);
        break;
      case 10:
        gentle_ ? audio_.multiply_volume(target, 0.8F, fade) : audio_.finish_loop(target);
        break;
      case 11:
        audio_.set_position(movables_[below(movables_.size())], place(), fade);
        break;
      case 12:
        below(2) == 0 ? audio_.set_low_pass(target, between(0, 3000), fade)
                      : audio_.set_occlusion(target, between(0, 1), fade);
        break;
      case 13:
        below(2) == 0 ? audio_.set_hrtf(below(2) == 0) : audio_.set_speakers(static_cast<Speakers>(2 * below(5)));
        break;
      case 14:
        static_cast<void>(audio_.set_send(target, buses_[below(buses_.size())], between(0, 0.3F), fade));
        break;
      default:
        const Voice voice = audio_.play(sound, {.volume = between(0, 1),
                                                .pitch = below(2) == 0 ? 1 : pitch(),
                                                .loop = gentle_ || below(2) == 0,
                                                .from = Seconds(below(2) == 0 ? 0 : between(0, 0.1F)),
                                                .fade = fade,
                                                .bus = buses_[below(buses_.size())],
                                                .priority = below(3),
                                                .position = below(3) == 0 ? std::optional(place()) : std::nullopt,
                                                .emitter = below(4) == 0 ? emitter_ : Emitter{}});
        targets_.emplace_back(voice);
        movables_.emplace_back(voice);
    }
  }

  Engine& audio_;
  std::mt19937 random_;
  bool gentle_;
  std::vector<Bus> buses_;
  std::vector<Sound> sounds_;
  std::vector<Target> targets_;
  Emitter emitter_ = audio_.add_emitter();
  std::vector<Movable> movables_{emitter_, audio_.listener()};
};

const Config kCrowded{.output = Output::kManual, .max_heard = 3, .max_voices = 6, .max_scheduled = 256};

std::uint32_t any_seed() { return *rc::gen::noShrink(rc::gen::resize(100, rc::gen::arbitrary<std::uint32_t>())); }

TEST(AnyCalls, NeverClick) {
  EXPECT_TRUE(rc::check([] {
    Rig rig(kCrowded);
    const Script script(rig, any_seed(), true);
    const Samples out = rig.run_frames(kScriptFrames);
    for (const int side : {0, 1}) RC_ASSERT(sharpest_bend(channel(out, side)) < 0.012);
  }));
}

TEST(AnyCalls, GiveTheSameBitsAtAnyPullSize) {
  EXPECT_TRUE(rc::check([] {
    const std::uint32_t seed = any_seed();
    Rig whole(kCrowded);
    Rig pieces(kCrowded);
    const Script first(whole, seed, false);
    const Script second(pieces, seed, false);
    std::mt19937 random(seed);
    Samples out;
    while (out.size() < 2 * kScriptFrames) {
      std::ranges::copy(pieces.run_frames(1 + static_cast<Frame>(random() % 300)), std::back_inserter(out));
      pieces.notifications();
    }
    RC_ASSERT(max_difference(out, whole.run_frames(static_cast<Frame>(out.size() / 2))) == 0);
    RC_ASSERT(peak(out) <= 1);
  }));
}

TEST(AnyCalls, LeaveNoVoiceStuck) {
  EXPECT_TRUE(rc::check([] {
    Rig rig(kCrowded);
    const Script script(rig, any_seed(), false);
    rig.run_frames(kScriptFrames / 2);
    RC_ASSERT(rig.engine.stats().heard_voices <= 3);
    rig.engine.stop(rig.engine.bus("master"));
    rig.run(15ms);
    RC_ASSERT(peak(rig.run_frames(kScriptFrames)) == 0);
    const Stats stats = rig.engine.stats();
    RC_ASSERT(stats.voices + stats.heard_voices + stats.virtual_voices == 0);
  }));
}

TEST(AnyCalls, NeverLockOrAllocateOnTheAudioThread) {
  if (!trap_available()) GTEST_SKIP();
  EXPECT_TRUE(rc::check([] {
    Rig rig(kCrowded);
    const Script script(rig, any_seed(), false);
    Samples out(kScriptFrames);
    RC_ASSERT(first_forbidden_call([&] { rig.engine.render(out); }).empty());
    const Sound doomed = rig.load(constant(1, 0.1));
    for (int i = 0; i < 3000; ++i) rig.engine.play(doomed, {.volume = 100});
    rig.engine.unload(doomed);
    RC_ASSERT(first_forbidden_call([&] { rig.engine.render(out); }).empty());
  }));
}

}  // namespace
}  // namespace sori::test
