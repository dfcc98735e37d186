#include <cmath>

#include "effects/effect_rig.hpp"

namespace sori::test {
namespace {

std::string refusal(const BuiltinEffect& description) {
  const auto made = make_effect(description);
  return made ? "none" : made.error().message;
}

std::string spelled(const BuiltinEffect& description) {
  std::string text = description.type;
  for (const auto& [name, value] : description.values) text += " " + name + std::to_string(std::lround(value));
  return text;
}

TEST(Description, ValuesOverrideThePresetWhichOverridesTheDefaults) {
  const auto effect = make_effect(Reverb{.preset = "cave", .mix = 1}).value();
  EXPECT_EQ(effect->parameters().front().name, "decay");
  EXPECT_EQ(effect->parameters().front().initial, 4);
  EXPECT_EQ(effect->parameters().back().initial, 1);
  EXPECT_EQ(make_effect(Reverb{}).value()->parameters().front().initial, 1.5);
}

TEST(Description, EachFieldSetsTheParameterOfItsName) {
  EXPECT_EQ(spelled(LowPass{.frequency = 1, .q = 2, .mix = 3}), "low_pass frequency1 q2 mix3");
  EXPECT_EQ(spelled(HighPass{.q = 2}), "high_pass q2");
  EXPECT_EQ(spelled(BandPass{.mix = 3}), "band_pass mix3");
  EXPECT_EQ(spelled(Eq{.low_gain_db = 1, .band2_q = 2, .high_frequency = 3}),
            "eq low_gain_db1 band2_q2 high_frequency3");
  EXPECT_EQ(spelled(Compressor{.ratio = 1, .release = 2, .mix = 3}), "compressor ratio1 release2 mix3");
  EXPECT_EQ(spelled(PeakLimiter{.ceiling = 1, .gain = 2}), "limiter ceiling1 gain2");
  EXPECT_EQ(spelled(Delay{.beats = 1, .damping = 2, .mix = 3}), "delay beats1 damping2 mix3");
  EXPECT_EQ(spelled(Chorus{.rate = 1, .width = 2}), "chorus rate1 width2");
  EXPECT_EQ(spelled(Distortion{.tone = 1, .volume = 2}), "distortion tone1 volume2");
  EXPECT_EQ(spelled(Reverb{.pre_delay = 1, .size = 2, .width = 3}), "reverb pre_delay1 size2 width3");
  EXPECT_EQ(spelled(Convolution{.normalize = 1, .volume = 2}), "convolution normalize1 volume2");
}

TEST(Description, EveryDefaultAndPresetIsInRange) {
  for (const EffectType& type : effect_types()) {
    for (std::size_t i = 0; i < type.parameters.size(); ++i) {
      const Parameter& parameter = type.parameters[i];
      const auto in_range = testing::AllOf(testing::Ge(parameter.min), testing::Le(parameter.max));
      EXPECT_THAT(parameter.initial, in_range);
      EXPECT_TRUE(!parameter.logarithmic || parameter.min > 0);
      for (const EffectPreset& preset : type.presets) EXPECT_THAT(preset.values[i], in_range);
    }
  }
}

TEST(Description, ARefusalSaysWhatIsWrongAndWhatWouldDo) {
  using testing::StartsWith;
  EXPECT_THAT(refusal({"revreb"}), StartsWith("no effect type named \"revreb\" (there are low_pass, "));
  EXPECT_THAT(refusal(Reverb{"cove"}), StartsWith("reverb: no preset named \"cove\" (there are closet, room, "));
  EXPECT_EQ(refusal({"limiter", "", {{"level", 1}}}),
            "limiter: no parameter named \"level\" (there are ceiling, gain)");
  EXPECT_EQ(refusal(Reverb{.decay = -1}), "reverb: decay must be from 0 to 60, not -1");
  EXPECT_EQ(refusal(Delay{.mix = NAN}), "delay: mix must be from 0 to 1, not nan");
  EXPECT_EQ(refusal(Convolution{}), "convolution: it needs the file of an impulse response");
  EXPECT_EQ(refusal({.type = "reverb", .file = "hall.wav"}), "reverb: it takes no file");
}

}  // namespace
}  // namespace sori::test
