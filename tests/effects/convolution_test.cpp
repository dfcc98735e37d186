#include <cmath>

#include "effects/analysis.hpp"
#include "effects/effect_rig.hpp"

namespace sori::test {
namespace {

TEST(Convolution, MatchesTheDirectSumWithNoDelay) {
  const TempDir dir;
  for (const int length : {1, 128, 129, 1024, 1025, 1537, 9000}) {
    const Channels response{noise(length, 1, 0.03F), noise(length, 2, 0.03F)};
    const Channels input{noise(12'000, 3), noise(12'000, 4)};
    const Channels output = EffectRig(Convolution{write_response(dir, response)}).run(input);
    for (int c = 0; c < 2; ++c)
      EXPECT_LT(max_difference(output[c], convolve_directly(input[c], response[c])), 1e-5) << length;
  }
}

TEST(Convolution, MatchesTheDirectSumOverALongResponseInEveryChannel) {
  const TempDir dir;
  const Samples response = noise(3 * kRate, 1, 0.05F);
  // Sparse, to keep the direct sum quick.
  Samples input(4 * kRate);
  for (std::size_t i = 0; i < input.size(); i += 997) input[i] = std::cos(static_cast<float>(i));
  const Samples expected = convolve_directly(input, response);
  for (const Samples& output : EffectRig(Convolution{write_response(dir, {response})}).run(Channels(7, input))) {
    EXPECT_LT(max_difference(output, expected), 1e-5);
  }
}

TEST(Convolution, GivesEachSpeakerItsOwnChannelOrElseThatOfItsSide) {
  const TempDir dir;
  const auto gains = [&](const Channels& response, int channels) {
    Samples firsts;
    for (const Samples& output : EffectRig(Convolution{write_response(dir, response)}).run(Channels(channels, {1}))) {
      firsts.push_back(std::round(output[0] * 10));
    }
    return firsts;
  };
  EXPECT_EQ(gains({{0.2F}, {0.4F}}, 1), Samples{3});
  EXPECT_EQ(gains({{0.2F}, {0.4F}}, 6), (Samples{2, 4, 3, 3, 2, 4}));
  EXPECT_EQ(gains({{0.1F}, {0.2F}, {0.3F}, {0.4F}}, 4), (Samples{1, 2, 3, 4}));
  EXPECT_EQ(gains({{0.1F}, {0.2F}, {0.3F}, {0.4F}}, 2), (Samples{1, 2}));
}

TEST(Convolution, NormalisesToThePowerOfItsInputWhenAsked) {
  const TempDir dir;
  const Samples input = noise(kRate);
  const Samples output = EffectRig(Convolution{write_response(dir, {noise(2000, 7)}), 1}).run_mono(input);
  EXPECT_NEAR(decibels(rms(output) / rms(input)), 0, 0.3);
  EXPECT_EQ(peak(EffectRig(Convolution{write_response(dir, {Samples(10)}), 1}).run_mono(input)), 0);
}

TEST(Convolution, KeepsTheResponseOfAFileAtAnotherRate) {
  const TempDir dir;
  for (const auto& [file_rate, rate] :
       {std::pair(44'100, 48'000), {96'000, 48'000}, {8'000, 192'000}, {192'000, 8'000}}) {
    Samples response = constant(0, 0.1, file_rate);
    response[file_rate / 50] = 0.5F;
    response[file_rate / 20 + 1] = -0.2F;
    const Samples heard =
        EffectRig(Convolution{write_response(dir, {response}, file_rate)}, rate).run_mono(impulse(0.2, rate));
    for (const double share : {0.001, 0.0537, 0.211, 0.42}) {
      const double hz = share * std::min(file_rate, rate);
      EXPECT_NEAR(response_db(heard, hz, rate), response_db(response, hz, file_rate), 0.01) << file_rate << ", " << hz;
    }
    EXPECT_EQ(std::abs(heard[rate / 50]), peak(heard));
  }
}

TEST(Convolution, KeepsTheLevelOfAResampledResponseThatStartsOnItsFirstFrame) {
  const TempDir dir;
  for (const int file_rate : {22'050, 44'100, 96'000}) {
    const Samples heard = EffectRig(Convolution{write_response(dir, {{1}}, file_rate)}).run_mono(impulse(0.05));
    for (const int hz : {100, 1000, 4000}) EXPECT_NEAR(response_db(heard, hz), 0, 0.2) << file_rate << ", " << hz;
  }
}

TEST(Convolution, NamesAFileThatItCannotUse) {
  using testing::HasSubstr;
  const TempDir dir;
  const auto error = [](const std::string& file) { return make_effect(Convolution{file}).error().message; };
  EXPECT_THAT(error(dir / "absent.wav"), HasSubstr("absent.wav: "));
  EXPECT_THAT(error(dir.write("notes.wav", "not audio")), HasSubstr("notes.wav: "));
  EXPECT_THAT(error(write_response(dir, {Samples(21'000)}, 1000)),
              HasSubstr("response.wav: it lasts 21.00 s, and an impulse response can last at most 20 s"));
  EXPECT_TRUE(make_effect(Convolution{write_response(dir, {Samples(20'000)}, 1000)}));
}

}  // namespace
}  // namespace sori::test
