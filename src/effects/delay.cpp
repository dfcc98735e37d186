#include <cmath>
#include <numbers>

#include "effects/changeover.hpp"
#include "effects/delay_line.hpp"
#include "effects/speaker_sides.hpp"
#include "effects/stock_effect.hpp"

namespace sori::fx {
namespace {

class DelayEffect final : public StockEffect {
 public:
  using StockEffect::StockEffect;

  static constexpr float kLongestSeconds = 5;
  enum : int { kTime, kBeats, kFeedback, kDamping, kPingPong, kMix };
  static constexpr std::array<Parameter, 6> kParameters{{
      {"time", 0.25F, 0, kLongestSeconds},
      {"beats", 0, 0, 16},
      {"feedback", 0.35F, 0, 0.99F},
      {"damping", 0, 0, 1},
      {"ping_pong", 0, 0, 1},
      {"mix", 0.3F, 0, 1},
  }};

  bool has_tail() const override { return true; }
  Seconds longest_gap() const override {
    return Seconds(static_cast<float>(std::max(age_.old(), age_.next()) + kBlockFrames) / rate());
  }

 private:
  static constexpr float kFadeSeconds = 0.03F;

  void allocate(int max_channels) override {
    lines_.assign(max_channels, DelayLine(static_cast<int>(kLongestSeconds * rate()) + 1));
  }

  int age_for(std::span<const float> values, float bpm) const {
    double seconds = values[kBeats] > 0 && bpm > 0 ? values[kBeats] * 60.0 / bpm : values[kTime];
    // Halving keeps the echoes on the beat's grid.
    while (seconds > kLongestSeconds) seconds /= 2;
    return std::max(1, static_cast<int>(std::lround(seconds * rate())));
  }

  // A low-pass that comes down from nowhere to 500 Hz.
  float pole_for(float damping) const {
    if (damping == 0) return 0;
    const float hz = 500 / (damping * damping);
    return std::exp(-2 * std::numbers::pi_v<float> * hz / rate());
  }

  void restart(const EffectBlock& block) override {
    for (DelayLine& line : lines_) line.clear();
    damped_ = {};
    age_.reset(age_for(block.from, block.bpm), kFadeSeconds * rate());
  }

  void render(const EffectBlock& block) override {
    age_.follow(age_for(block.to, block.bpm));
    for (int c = 0; c < block.channels; ++c) {
      if (side_of(c, block.channels) == Side::kLeft) {
        echo<2>(block, c++);
      } else {
        echo<1>(block, c);
      }
    }
  }

  // One channel, or a left and right pair. It goes frame by frame, because the delay may be shorter than a block.
  template <int kCount>
  void echo(const EffectBlock& block, int first) {
    std::array<const float*, kCount> old{};
    std::array<const float*, kCount> next{};
    std::array<float*, kCount> heads{};
    std::array<float, kCount> damped{};
    for (int c = 0; c < kCount; ++c) {
      old[c] = lines_[first + c].read(age_.old());
      next[c] = lines_[first + c].read(age_.next());
      heads[c] = lines_[first + c].head();
      damped[c] = damped_[first + c];
    }
    const float* dry = block.channel(first).data();
    const Slope share = age_.share();
    const Slope feedback = slope(block, kFeedback);
    const Slope cross = slope(block, kPingPong);
    const float pole = pole_for(block.to[kDamping]);
    std::array<Row, kCount> wet;
    for (int i = 0; i < kBlockFrames; ++i) {
      std::array<float, kCount> in{};
      for (int c = 0; c < kCount; ++c) {
        wet[c][i] = old[c][i] + (next[c][i] - old[c][i]) * share.at(i);
        damped[c] = wet[c][i] * (1 - pole) + damped[c] * pole;
        in[c] = dry[c * kBlockFrames + i] + damped[c] * feedback.at(i);
      }
      if constexpr (kCount == 2) {
        // In ping-pong, both sides enter on the left, and each echo comes back on the other side.
        const float both = (dry[i] + dry[kBlockFrames + i]) * (std::numbers::sqrt2_v<float> / 2);
        in[0] += (both + damped[1] * feedback.at(i) - in[0]) * cross.at(i);
        in[1] += (damped[0] * feedback.at(i) - in[1]) * cross.at(i);
      }
      for (int c = 0; c < kCount; ++c) heads[c][i] = in[c];
    }
    const Slope mix = slope(block, kMix);
    for (int c = 0; c < kCount; ++c) {
      float* samples = block.channel(first + c).data();
      blend(samples, mix.rest(), wet[c].data(), mix, samples);
      damped_[first + c] = damped[c];
      lines_[first + c].advance();
    }
  }

  std::vector<DelayLine> lines_;
  std::array<float, kMaxChannels> damped_{};
  Changeover<int> age_;
};

}  // namespace

Recipe delay_recipe() {
  return {{"delay", DelayEffect::kParameters}, make_from<DelayEffect>, [](int channels, const AudioInfo&) {
            return channels * double{DelayEffect::kLongestSeconds};
          }};
}

}  // namespace sori::fx
