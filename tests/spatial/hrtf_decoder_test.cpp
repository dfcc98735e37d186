#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>

#include "hrtf_listening.hpp"
#include "spatial/hrtf_filters.hpp"
#include "support/every_target.hpp"
#include "support/trap.hpp"

namespace sori::test {
namespace {

using Field = std::array<Row, kFieldChannels>;

// Unlike for each ear, and loud to the last tap.
HrtfTaps noise_taps(int rate) {
  HrtfTaps taps{.rate = static_cast<double>(rate)};
  std::uint32_t seed = 100;
  for (auto& ear : taps.ears) {
    for (Samples& channel : ear) channel = noise(hrtf_blocks(rate) * kBlockFrames, ++seed, 0.05F);
  }
  return taps;
}

HrtfFilters scaled_builtin(float gain, int rate) {
  HrtfTaps taps = builtin_hrtf_taps();
  for (auto& ear : taps.ears) {
    for (Samples& channel : ear) std::ranges::for_each(channel, [&](float& tap) { tap *= gain; });
  }
  return {taps, rate};
}

// Decodes blocks of scattered clicks, or null where `sounding` is 0, and returns the largest difference from adding up
// the taps for each click.
double error_against_plain_convolution(int rate, const std::vector<int>& sounding) {
  const HrtfTaps taps = resample_taps(noise_taps(rate), rate);
  const HrtfFilters filters(noise_taps(rate), rate);
  const std::size_t blocks = sounding.size() + hrtf_blocks(rate) + 1;
  // Decoding adds to what is there.
  constexpr float kThere = 0.25F;
  EarSignals expected{Samples(blocks * kBlockFrames, kThere), Samples(blocks * kBlockFrames, kThere)};
  EarSignals heard;
  BinauralDecoder decoder(rate);
  for (std::size_t block = 0; block < blocks; ++block) {
    const bool sounds = block < sounding.size() && sounding[block] != 0;
    Field field{};
    for (int c = 0; c < kFieldChannels && sounds; ++c) {
      for (const std::size_t frame : {(block * 53 + c * 37) % 127, std::size_t{127}}) {
        field[c][frame] = 1 - 0.11F * static_cast<float>(c);
        for (int ear = 0; ear < 2; ++ear) {
          float* out = &expected[ear][block * kBlockFrames + frame];
          for (const float tap : taps.ears[ear][c]) *out++ += tap * field[c][frame];
        }
      }
    }
    std::array<Row, 2> out;
    for (Row& row : out) row.fill(kThere);
    if (sounds || decoder.is_ringing()) decoder.decode(sounds ? field.data() : nullptr, filters, out[0], out[1]);
    for (int ear = 0; ear < 2; ++ear) heard[ear].insert(heard[ear].end(), out[ear].begin(), out[ear].end());
  }
  EXPECT_FALSE(decoder.is_ringing());
  return std::max(max_difference(heard[0], expected[0]), max_difference(heard[1], expected[1]));
}

// The left ear for a low tone from ahead, with the filters that `filters_of` gives for each block.
Samples hear_tone(int rate, int blocks, const std::function<HrtfFilters(int)>& filters_of) {
  const Samples tone = sine(100, 1, rate);
  const FieldGains gains = field_at(0, 0);
  BinauralDecoder decoder(rate);
  Samples heard;
  for (int block = 0; block < blocks; ++block) {
    Field field;
    for (int c = 0; c < kFieldChannels; ++c) {
      for (int i = 0; i < kBlockFrames; ++i) field[c][i] = gains[c] * tone[block * kBlockFrames + i];
    }
    std::array<Row, 2> out{};
    decoder.decode(field.data(), filters_of(block), out[0], out[1]);
    heard.insert(heard.end(), out[0].begin(), out[0].end());
  }
  return heard;
}

using BinauralTargets = EveryTarget;

TEST_P(BinauralTargets, MatchPlainConvolution) {
  for (const int rate : {48'000, 96'000, 192'000}) {
    EXPECT_LT(error_against_plain_convolution(rate, {1, 1, 1, 0, 1, 1, 1}), 2e-6) << rate;
  }
}

INSTANTIATE_TEST_SUITE_P(On, BinauralTargets, every_target(), target_name);

TEST(BinauralDecoder, LosesAndRepeatsNothingWhateverTheSilences) {
  EXPECT_TRUE(rc::check([] {
    const int rate = *rc::gen::element(8'000, 48'000, 96'000, 144'000);
    const auto sounding = *rc::gen::container<std::vector<int>>(10, rc::gen::element(0, 0, 1));
    RC_ASSERT(error_against_plain_convolution(rate, sounding) < 2e-6);
  }));
}

TEST(BinauralDecoder, ChangesFiltersWithoutAClick) {
  for (const int rate : {48'000, 192'000}) {
    // The second change comes in the middle of the first crossover.
    const std::array sets = {scaled_builtin(1, rate), scaled_builtin(-1, rate), scaled_builtin(0.5F, rate)};
    const Samples changing = hear_tone(rate, 60, [&](int block) { return sets[(block >= 16) + (block >= 20)]; });
    EXPECT_LT(sharpest_bend(std::span(changing).subspan(8 * kBlockFrames)), 0.002) << rate;
    const Samples settled = hear_tone(rate, 60, [&](int) { return sets[2]; });
    EXPECT_EQ(max_difference(std::span(changing).last(512), std::span(settled).last(512)), 0) << rate;
    EXPECT_GT(peak(settled), 0.1);
  }
}

TEST(BinauralDecoder, StartsWithNewFiltersAtOnceAfterASilence) {
  const HrtfFilters next = scaled_builtin(-1, kRate);
  Field field{};
  field[0][0] = 1;
  std::array<Row, 2> out{};
  BinauralDecoder decoder(kRate);
  decoder.decode(field.data(), *builtin_hrtf(kRate), out[0], out[1]);
  decoder.decode(nullptr, next, out[0], out[1]);
  out = {};
  decoder.decode(field.data(), next, out[0], out[1]);
  EXPECT_EQ(max_difference(out[0], std::span<const float>(hear_impulse(next, kRate, {1})[0]).first(kBlockFrames)), 0);
}

TEST(BinauralDecoder, NeverAllocatesOrLocks) {
  if (!trap_available()) GTEST_SKIP();
  const std::array sets = {builtin_hrtf(96'000), builtin_hrtf(96'000)};
  BinauralDecoder decoder(96'000);
  const Field field{};
  std::array<Row, 2> out{};
  const auto work = [&] {
    for (int block = 0; block < 12; ++block) {
      decoder.decode(block < 8 ? field.data() : nullptr, *sets[block / 3 % 2], out[0], out[1]);
    }
  };
  EXPECT_EQ(first_forbidden_call(work), "");
}

}  // namespace
}  // namespace sori::test
