// A game's own sources.

#include "buses/test_effects.hpp"

namespace sori::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

// Gives out samples that a test can also play as a clip.
class Reciter final : public Generator {
 public:
  explicit Reciter(Samples samples, PcmFormat format = {}) : samples_(std::move(samples)), format_(format) {}

  PcmFormat format() const override { return format_; }
  std::size_t generate(std::span<float> out) override {
    const std::size_t count = std::min(out.size(), samples_.size() - given);
    std::copy_n(samples_.data() + given, count, out.begin());
    given += count;
    return count / format_.channels;
  }

  std::size_t given = 0;

 private:
  Samples samples_;
  PcmFormat format_;
};

TEST(Generator, SoundsAsTheSameClipWouldAtAnyRatePitchAndLayout) {
  struct Case {
    PcmFormat format;
    float pitch;
  };
  for (const Case& c : {Case{{48'000, 1}, 1}, Case{{48'000, 2}, 1}, Case{{22'050, 1}, 1}, Case{{44'100, 6}, 1.3F},
                        Case{{48'000, 1}, 0.1F}, Case{{96'000, 1}, 8}, Case{{48'000, 1}, 200}}) {
    const Samples samples = noise(200'000 / c.format.channels * c.format.channels, 1, 0.1F);
    const PlayOptions options{.volume = 0.7F, .pitch = c.pitch, .pan = 0.3F, .at = 333};
    Rig clip;
    Rig generated;
    clip.engine.play(clip.load(samples, c.format), options);
    generated.engine.play(std::make_shared<Reciter>(samples, c.format), options);
    EXPECT_THAT(generated.run(1200ms), Follows(clip.run(1200ms), 1e-6)) << c.format.rate << " at " << c.pitch;
  }
}

TEST(Generator, EndsItsVoiceByRunningShortAndIsThenLetGo) {
  MonoRig rig;
  const auto generator = std::make_shared<Reciter>(constant(0.5F, 0.01));
  const Voice voice = rig.engine.play(generator);
  Samples expected = constant(0.5F, 0.01);
  expected.resize(4800);
  EXPECT_EQ(rig.run(100ms), expected);
  const auto notifications = rig.notifications();
  ASSERT_EQ(notifications.size(), 1U);
  EXPECT_EQ(notifications[0].voice, voice);
  EXPECT_EQ(notifications[0].reason, EndReason::kCompleted);
  EXPECT_EQ(generator.use_count(), 1);
}

TEST(Generator, PausesGlidesAndStopsWithNoClick) {
  MonoRig rig;
  const auto generator = std::make_shared<Reciter>(sine(200, 5));
  const Voice voice = rig.engine.play(generator, {.fade = 10ms});
  Samples out = rig.run(100ms);
  rig.engine.pause(voice);
  append(out, rig.run(50ms));
  const std::size_t given = generator->given;
  append(out, rig.run(200ms));
  EXPECT_EQ(generator->given, given);
  rig.engine.resume(voice);
  rig.engine.set_pitch(voice, 2, 100ms);
  append(out, rig.run(300ms));
  EXPECT_NEAR(fit_sine(std::span(out).last(4800), 400).amplitude, 0.5, 1e-3);
  rig.engine.stop(voice);
  append(out, rig.run(50ms));
  EXPECT_THAT(out, AllOf(HasNoClick(), EndsInSilence()));
}

TEST(Generator, KeepsTimeWhileItIsVirtual) {
  MonoRig rig;
  const Samples samples = noise(3 * kRate);
  const Voice voice = rig.engine.play(std::make_shared<Reciter>(samples), {.volume = 0});
  rig.run(2s);
  EXPECT_EQ(rig.engine.state(voice), VoiceState::kVirtual);
  rig.engine.set_volume(voice, 1);
  rig.run(100ms);
  EXPECT_THAT(rig.run(100ms), Follows(std::span(samples).subspan(100'800, 4800), 1e-7));
}

TEST(Generator, BadSamplesAreSilenceAndBadFormatsAreRefused) {
  MonoRig rig;
  rig.engine.play(std::make_shared<Reciter>(Samples{0.5F, NAN, HUGE_VALF, 0.25F}));
  EXPECT_THAT(rig.run_frames(5), ElementsAre(0.5F, 0, 0, 0.25F, 0));
  EXPECT_FALSE(rig.engine.play(std::shared_ptr<Generator>()));
  EXPECT_FALSE(rig.engine.play(std::make_shared<Reciter>(Samples{}, PcmFormat{.channels = 9})));
  EXPECT_THAT(rig.log(), ElementsAre(HasSubstr("generator: it is null"), HasSubstr("channels")));
}

}  // namespace
}  // namespace sori::test
