#include "device/rate_converter.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "support/signals.hpp"

namespace sori::test {
namespace {

/// Plays mono samples on every channel, and then silence.
class SampleSource final : public MixSource {
 public:
  explicit SampleSource(Samples samples) : samples_(std::move(samples)) {}

  void pull(std::span<float> out, int channels) override {
    for (; !out.empty(); out = out.subspan(channels), ++pulled) {
      std::ranges::fill(out.first(channels), pulled < samples_.size() ? samples_[pulled] : 0);
    }
  }

  std::size_t pulled = 0;

 private:
  Samples samples_;
};

Samples convert_rate(Samples samples, int from, int to, std::size_t frames_per_call = 441) {
  SampleSource source(std::move(samples));
  RateConverter converter(from, to, 1);
  Samples out(to / 4);
  for (std::size_t at = 0; at < out.size(); at += frames_per_call) {
    converter.render(source, std::span(out).subspan(at, std::min(frames_per_call, out.size() - at)));
  }
  return out;
}

TEST(RateConverter, IsFlatAndCleanBetweenAnyRates) {
  for (const auto& [from, to] : {std::pair{48'000, 44'100},
                                 {44'100, 48'000},
                                 {48'000, 192'000},
                                 {48'000, 16'000},
                                 {192'000, 8'000},
                                 {8'000, 192'000}}) {
    for (const double share : {0.02, 0.43}) {
      const double hz = share * std::min(from, to);
      const Samples out = convert_rate(sine(hz, 0.3, from), from, to);
      const SineFit fit = fit_sine(std::span(out).subspan(out.size() / 4), hz, to);
      EXPECT_NEAR(fit.amplitude, 0.5, 0.001) << from << " to " << to << " at " << hz;
      EXPECT_GT(fit.sinad_db, 90) << from << " to " << to << " at " << hz;
    }
  }
}

TEST(RateConverter, RemovesWhatTheDeviceCannotCarry) {
  const Samples out = convert_rate(sine(22'200, 0.3), 48'000, 44'100);
  EXPECT_LT(decibels(peak(std::span(out).subspan(1000))), -95);
}

TEST(RateConverter, HoldsTheCeilingOnPeaksBetweenSamples) {
  Samples worst(24'000);
  for (std::size_t i = 0; i < worst.size(); ++i) worst[i] = i % 4 < 2 ? 1 : -1;
  const double loudest = peak(convert_rate(worst, 48'000, 44'100));
  EXPECT_LE(loudest, 1);
  EXPECT_GT(loudest, 0.9);
}

TEST(RateConverter, GivesTheSameBitsAtAnyCallbackSize) {
  EXPECT_EQ(convert_rate(noise(20'000), 48'000, 44'100, 1), convert_rate(noise(20'000), 48'000, 44'100, 3000));
}

TEST(RateConverter, KnowsWhichEngineFrameComesNext) {
  Samples ramp(20'000);
  for (std::size_t i = 0; i < ramp.size(); ++i) ramp[i] = static_cast<float>(i) / 32'768;
  SampleSource source(ramp);
  RateConverter converter(48'000, 44'100, 2);
  EXPECT_EQ(converter.read_ahead(), 0);
  Samples out(2 * 333);
  converter.render(source, out);
  for (int call = 0; call < 20; ++call) {
    const double next = static_cast<double>(source.pulled) - converter.read_ahead();
    converter.render(source, out);
    EXPECT_NEAR(out[1] * 32'768, next, 0.05);
  }
}

}  // namespace
}  // namespace sori::test
