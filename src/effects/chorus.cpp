#include <cmath>
#include <numbers>

#include "dsp/resample.hpp"
#include "effects/delay_line.hpp"
#include "effects/speaker_sides.hpp"
#include "effects/stock_effect.hpp"

namespace sori::fx {
namespace {

// Three copies of each channel, read with the voices' resampler from delays that swing a third of a cycle apart.
class ChorusEffect final : public StockEffect {
 public:
  using StockEffect::StockEffect;

  static constexpr double kLongestSeconds = 0.03;
  enum : int { kRate, kDepth, kWidth, kMix };
  static constexpr std::array<Parameter, 4> kParameters{{
      {"rate", 0.8F, 0, 5},
      {"depth", 0.4F, 0, 1},
      {"width", 1, 0, 1},
      {"mix", 0.5F, 0, 1},
  }};

  bool has_tail() const override { return false; }
  Seconds longest_gap() const override { return Seconds(kLongestSeconds + kBlockFrames / rate()); }

 private:
  static constexpr int kCopies = 3;
  static constexpr std::array<double, kCopies> kCentreSeconds{0.011, 0.0163, 0.0229};
  static constexpr double kSwingSeconds = 0.004;
  // A delay changes by at most this much a frame, so that a sudden change of depth or width only bends the pitch.
  static constexpr double kFastestChange = 0.13;

  void allocate(int max_channels) override {
    lines_.assign(max_channels, DelayLine(static_cast<int>(kLongestSeconds * rate()) + sinc_.taps()));
  }

  double age_for(std::span<const float> values, Side side, int copy) const {
    const double lead = side == Side::kLeft ? 0.25 : side == Side::kRight ? -0.25 : 0;
    const double cycles = phase_ + static_cast<double>(copy) / kCopies + lead * values[kWidth];
    const float swing = std::sin(static_cast<float>(2 * std::numbers::pi * cycles));
    return (kCentreSeconds[copy] + kSwingSeconds * values[kDepth] * swing) * rate();
  }

  void restart(const EffectBlock& block) override {
    for (int c = 0; c < block.channels; ++c) {
      lines_[c].clear();
      for (int copy = 0; copy < kCopies; ++copy) ages_[c][copy] = age_for(block.from, side_of(c, block.channels), copy);
    }
  }

  // Reads a block while the delay goes from `age` towards `wanted`.
  void read_copy(DelayLine& line, double& age, double wanted, Row& out) const {
    const double change = std::clamp((wanted - age) / kBlockFrames, -kFastestChange, kFastestChange);
    const double whole = std::ceil(age);
    const Sweep sweep{static_cast<std::uint64_t>((whole - age) * kOneFrame),
                      static_cast<std::uint64_t>((1 - change) * kOneFrame)};
    resample(line.read(static_cast<int>(whole) + sinc_.history()), sweep, sinc_, out.data(), kBlockFrames);
    age += change * kBlockFrames;
  }

  void render(const EffectBlock& block) override {
    phase_ += block.to[kRate] * kBlockFrames / rate();
    phase_ -= std::floor(phase_);
    const Slope mix = slope(block, kMix);
    const Slope each = mix * Slope{std::numbers::inv_sqrt3_v<float>, std::numbers::inv_sqrt3_v<float>};
    for (int c = 0; c < block.channels; ++c) {
      // Copies would only cancel the bass.
      const Side side = side_of(c, block.channels);
      if (side == Side::kLfe) continue;
      float* samples = block.channel(c).data();
      std::copy_n(samples, kBlockFrames, lines_[c].head());
      for (int copy = 0; copy < kCopies; ++copy) {
        Row wet;
        read_copy(lines_[c], ages_[c][copy], age_for(block.to, side, copy), wet);
        blend(samples, copy == 0 ? mix.rest() : Slope{1, 1}, wet.data(), each, samples);
      }
      lines_[c].advance();
    }
  }

  SincTable sinc_{16, 6, 0.47, 9};
  std::vector<DelayLine> lines_;
  std::array<std::array<double, kCopies>, kMaxChannels> ages_{};
  double phase_ = 0;
};

}  // namespace

Recipe chorus_recipe() {
  return {{"chorus", ChorusEffect::kParameters}, make_from<ChorusEffect>, [](int channels, const AudioInfo&) {
            return channels * ChorusEffect::kLongestSeconds;
          }};
}

}  // namespace sori::fx
