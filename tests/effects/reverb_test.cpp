#include <algorithm>
#include <cmath>

#include "effects/analysis.hpp"
#include "effects/effect_rig.hpp"

namespace sori::test {
namespace {

Channels reverb_response(Reverb reverb, double seconds, int rate = kRate, int channels = 2) {
  reverb.mix = 1;
  return EffectRig(reverb, rate).run(Channels(channels, impulse(seconds, rate)));
}

TEST(Reverb, DecaysInTheTimeThatIsSet) {
  for (const float decay : {0.2F, 0.5F, 2.5F, 8.0F}) {
    for (const float size : {0.0F, 0.5F, 1.0F}) {
      for (const float damping : {0.0F, 1.0F}) {
        const Channels response =
            reverb_response({.decay = decay, .damping = damping, .size = size}, 0.1 + decay * 0.9);
        EXPECT_NEAR(decay_time(response, 1000) / decay, 1, 0.1)
            << decay << " s, size " << size << ", damping " << damping;
      }
    }
  }
}

TEST(Reverb, DecaysAlikeAtEveryRate) {
  for (const int rate : {8'000, 22'050, 192'000}) {
    EXPECT_NEAR(decay_time(reverb_response({.decay = 1}, 1, rate), 1000, rate), 1, 0.1) << rate;
  }
}

TEST(Reverb, DampingShortensTheTreble) {
  EXPECT_NEAR(decay_time(reverb_response({.decay = 2, .damping = 0}, 2), 8000), 2, 0.1);
  EXPECT_LT(decay_time(reverb_response({.decay = 2, .damping = 0.5F}, 2), 8000), 1.1);
}

TEST(Reverb, StartsAfterThePreDelay) {
  const Samples response = reverb_response({.pre_delay = 0.1F}, 0.2)[0];
  EXPECT_EQ(peak(during(response, 0, 0.1)), 0);
  EXPECT_GT(peak(during(response, 0.1, 0.105)), 0.001);
}

TEST(Reverb, HasThePowerOfItsInputAtAnyDecay) {
  for (const float decay : {0.1F, 1.0F, 5.0F}) {
    const Channels input{noise(2 * kRate, 1), noise(2 * kRate, 2)};
    const Channels output = EffectRig(Reverb{.decay = decay, .damping = 0, .mix = 1}).run(input);
    EXPECT_NEAR(decibels(rms(during(output[0], 1.5, 2)) / rms(input[0])), 0, 0.5);
  }
}

TEST(Reverb, GivesEverySpeakerAnUncorrelatedTailOfOneLevel) {
  for (const int channels : {2, 3, 5, 8}) {
    const Channels response = reverb_response({}, 0.5, kRate, channels);
    for (int a = 0; a < channels; ++a) {
      if (channels > 5 && a == 3) continue;
      EXPECT_NEAR(decibels(rms(response[a]) / rms(response[0])), 0, 1);
      for (int b = 0; b < std::min(a, 3); ++b) EXPECT_LT(correlation(response[a], response[b], -48, 48), 0.15);
    }
  }
}

TEST(Reverb, NeitherFeedsNorHearsTheLfe) {
  EXPECT_EQ(peak(reverb_response({}, 0.2, kRate, 6)[3]), 0);
  Channels input(6, constant(0, 0.2));
  input[3] = sine(50, 0.2);
  EXPECT_EQ(peak(EffectRig(Reverb{}).run(input)[0]), 0);
}

TEST(Reverb, IsMonoAtWidthZero) {
  const Channels response = reverb_response({.width = 0}, 0.2);
  EXPECT_EQ(response[0], response[1]);
  EXPECT_GT(peak(response[0]), 0);
}

TEST(Reverb, EveryPresetIsAsDenseAsNoiseWithin40Ms) {
  for (const EffectPreset& preset : find_effect_type("reverb")->presets) {
    const Samples response = reverb_response({.preset = std::string(preset.name), .pre_delay = 0}, 0.1)[0];
    // The first echoes are all of one height, which would upset the count, so they are blurred a little.
    const Samples blurred = EffectRig(LowPass{12'000}).run_mono(response);
    EXPECT_GT(echo_density(during(blurred, 0.02, 0.04)), 0.8) << preset.name;
  }
}

// In noise, the strongest of 6000 bins is about 10 dB above the mean. A ringing mode stands far higher.
TEST(Reverb, HasNoModeThatRingsLateInTheTail) {
  for (const float size : {0.0F, 0.5F, 1.0F}) {
    Samples tail = during(reverb_response({.decay = 4, .damping = 0, .size = size}, 3)[0], 2, 3);
    for (std::size_t i = 0; i < tail.size(); ++i) tail[i] *= std::pow(1000.0F, static_cast<float>(i) / (4 * kRate));
    std::vector<double> powers = power_spectrum(tail);
    powers.resize(6000);
    double mean = 0;
    for (const double power : powers) mean += power / 6000;
    EXPECT_LT(10 * std::log10(std::ranges::max(powers) / mean), 13) << size;
  }
}

TEST(Reverb, FallsSilentWhenTheDecayIsSetToZero) {
  EffectRig rig(Reverb{.decay = 10, .mix = 1});
  rig.run_mono(noise(kRate / 2));
  rig.set("decay", 0);
  const Samples output = rig.run_mono(constant(0, 0.5));
  EXPECT_TRUE(std::isfinite(rms(output)));
  EXPECT_LT(peak(during(output, 0.2, 0.5)), 1e-6);
}

TEST(Reverb, KeepsItsTailWhileTheSizeGlides) {
  const auto tail_level = [](float last_size) {
    EffectRig rig(Reverb{.decay = 4, .damping = 0, .size = 0.4F, .mix = 1});
    rig.run_mono(noise(kRate / 2));
    rig.set("size", last_size, 375);
    return rms(during(rig.run_mono(constant(0, 1.2)), 1, 1.2));
  };
  EXPECT_NEAR(decibels(tail_level(0.6F) / tail_level(0.4F)), 0, 7);
}

}  // namespace
}  // namespace sori::test
