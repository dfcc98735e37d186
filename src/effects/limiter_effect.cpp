#include <functional>
#include <optional>

#include "effects/limiter.hpp"
#include "effects/stock_effect.hpp"

namespace sori::fx {
namespace {

// The master's limiter on a bus. Its ceiling stays at 1 and the signal is scaled around it, so the ceiling can glide.
class LimiterEffect final : public StockEffect {
 public:
  using StockEffect::StockEffect;

  enum : int { kCeiling, kGain };
  static constexpr std::array<Parameter, 2> kParameters{{
      {"ceiling", 1, 0.001F, 1, true},
      {"gain", 1, 0, 16},
  }};

  bool has_tail() const override { return false; }
  Seconds longest_gap() const override { return Seconds(2 * kBlockFrames / rate()); }

 private:
  void restart(const EffectBlock& block) override {
    limiter_.emplace(static_cast<int>(rate()));
    delayed_ceiling_ = slope(block, kCeiling);
  }

  void render(const EffectBlock& block) override {
    const Slope ceiling = slope(block, kCeiling);
    const Slope gain = slope(block, kGain);
    Row drive;
    for (int i = 0; i < kBlockFrames; ++i) drive[i] = gain.at(i) / ceiling.at(i);
    for (int c = 0; c < block.channels; ++c) {
      std::ranges::transform(block.channel(c), drive, limiter_->input()[c].begin(), std::multiplies());
    }
    const Block& limited = limiter_->process(block.channels);
    for (int c = 0; c < block.channels; ++c) amplify(limited[c].data(), delayed_ceiling_, block.channel(c).data());
    delayed_ceiling_ = ceiling;
  }

  std::optional<Limiter> limiter_;
  Slope delayed_ceiling_;
};

}  // namespace

Recipe limiter_recipe() { return {{"limiter", LimiterEffect::kParameters}, make_from<LimiterEffect>}; }

}  // namespace sori::fx
