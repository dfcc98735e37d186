#include <bit>
#include <cmath>
#include <numbers>

#include "dsp/mix.hpp"
#include "effects/reverb_network.hpp"
#include "effects/speaker_sides.hpp"
#include "effects/stock_effect.hpp"

namespace sori::fx {
namespace {

class ReverbEffect final : public StockEffect {
 public:
  using StockEffect::StockEffect;

  enum : int { kDecay, kPreDelay, kDamping, kSize, kWidth, kMix, kCount };
  static constexpr std::array<Parameter, kCount> kParameters{{
      {"decay", 1.5F, 0, 60},
      {"pre_delay", 0.01F, 0, ReverbNetwork::kLongestPreDelay},
      {"damping", 0.4F, 0, 1},
      {"size", 0.5F, 0, 1},
      {"width", 1, 0, 1},
      {"mix", 0.3F, 0, 1},
  }};

  bool has_tail() const override { return true; }
  Seconds longest_gap() const override { return Seconds(static_cast<float>(network_.longest_gap()) / rate()); }

 private:
  using Gains = std::array<float, kNetworkLines * kMaxChannels>;

  static Acoustics acoustics_of(std::span<const float> values) {
    return {values[kDecay], values[kPreDelay], values[kDamping], values[kSize]};
  }

  // Each speaker hears all the tails, with the signs of its own row of a Hadamard matrix, so that no two correlate.
  // A narrower reverb trades that, at constant power, for a row that they share.
  static Gains gains_for(std::span<const float> values, int channels) {
    const float angle = values[kWidth] * std::numbers::pi_v<float> / 2;
    const float own = values[kMix] * std::sin(angle) / 4;
    const float shared = values[kMix] * std::cos(angle) / 4;
    const auto sign = [](unsigned row, unsigned line) { return std::popcount(row & line) % 2 == 0 ? 1.0F : -1.0F; };
    Gains gains{};
    for (int c = 0; c < channels; ++c) {
      if (side_of(c, channels) == Side::kLfe) continue;
      for (int line = 0; line < kNetworkLines; ++line) {
        gains[line * kMaxChannels + c] = own * sign(c + 1, line) + shared * sign(kNetworkLines - 1, line);
      }
    }
    return gains;
  }

  void allocate(int max_channels) override { network_.allocate(rate(), max_channels); }

  void restart(const EffectBlock& block) override {
    network_.restart(acoustics_of(block.from));
    gains_ = gains_for(block.from, block.channels);
  }

  void render(const EffectBlock& block) override {
    std::array<const float*, kMaxChannels> inputs{};
    std::size_t count = 0;
    for (int c = 0; c < block.channels; ++c) {
      if (side_of(c, block.channels) != Side::kLfe) inputs[count++] = block.channel(c).data();
    }
    const PerLine<Row>& tails = network_.process(std::span(inputs).first(count), acoustics_of(block.to));

    for (int c = 0; c < block.channels; ++c) {
      amplify(block.channel(c).data(), slope(block, kMix).rest(), block.channel(c).data());
    }
    PerLine<RowView> views;
    std::ranges::transform(tails, views.begin(), [](const Row& tail) { return RowView{&tail}; });
    Row* out = reinterpret_cast<Row*>(block.samples);
    if (!moves()) return mix({views.data(), kNetworkLines, gains_.data(), nullptr, kMaxChannels}, out, block.channels);
    const Gains next = gains_for(block.to, block.channels);
    Gains steps;
    std::ranges::transform(gains_, next, steps.begin(), [](float from, float to) { return Slope{from, to}.step(); });
    mix({views.data(), kNetworkLines, gains_.data(), steps.data(), kMaxChannels}, out, block.channels);
    gains_ = next;
  }

  ReverbNetwork network_;
  Gains gains_{};
};

}  // namespace

Recipe reverb_recipe() {
  // Decay, pre-delay, damping, size, width and mix.
  using Values = std::array<float, ReverbEffect::kCount>;
  static constexpr Values kCloset{0.25F, 0, 0.7F, 0, 0.7F, 0.2F};
  static constexpr Values kRoom{0.6F, 0.004F, 0.5F, 0.2F, 1, 0.25F};
  static constexpr Values kBathroom{1.2F, 0.002F, 0.15F, 0.05F, 1, 0.4F};
  static constexpr Values kPlate{1.8F, 0, 0.2F, 0.3F, 1, 0.3F};
  static constexpr Values kHall{2.2F, 0.022F, 0.45F, 0.65F, 1, 0.3F};
  static constexpr Values kCave{4, 0.035F, 0.3F, 0.85F, 1, 0.45F};
  static constexpr Values kArena{5, 0.08F, 0.7F, 1, 1, 0.3F};
  static constexpr Values kCathedral{7, 0.045F, 0.55F, 0.95F, 1, 0.4F};
  static constexpr std::array<EffectPreset, 8> kPresets{{
      {"closet", kCloset},
      {"room", kRoom},
      {"bathroom", kBathroom},
      {"plate", kPlate},
      {"hall", kHall},
      {"cave", kCave},
      {"arena", kArena},
      {"cathedral", kCathedral},
  }};
  return {{"reverb", ReverbEffect::kParameters, kPresets}, make_from<ReverbEffect>, [](int channels, const AudioInfo&) {
            return ReverbNetwork::seconds_held(channels);
          }};
}

}  // namespace sori::fx
