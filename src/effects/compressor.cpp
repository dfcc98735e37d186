#include <cmath>
#include <limits>
#include <numbers>

#include "effects/stock_effect.hpp"

namespace sori::fx {
namespace {

// A feed-forward peak compressor with one gain for all channels. The reduction, in decibels, is held with the release
// time and then smoothed with the attack time, so a steady tone settles on the curve whatever the two times are.
class CompressorEffect final : public StockEffect {
 public:
  using StockEffect::StockEffect;

  enum : int { kThreshold, kRatio, kKnee, kAttack, kRelease, kMakeup, kMix };
  static constexpr std::array<Parameter, 7> kParameters{{
      {"threshold_db", -18, -80, 0},
      {"ratio", 4, 1, 100, true},
      {"knee_db", 6, 0, 24},
      {"attack", 0.01F, 0, 1},
      {"release", 0.15F, 0, 5},
      {"makeup_db", 0, -24, 24},
      {"mix", 1, 0, 1},
  }};

 private:
  static constexpr float kNepersPerDb = std::numbers::ln10_v<float> / 20;

  static float reduction_db(float over_db, float knee_db, float ratio) {
    const float into_knee = over_db + knee_db / 2;
    if (into_knee <= 0) return 0;
    return (1 - 1 / ratio) * (into_knee < knee_db ? into_knee * into_knee / (2 * knee_db) : over_db);
  }

  // How much of a difference is left after `frames`.
  float remainder(float seconds, float frames) const { return std::exp(-frames / std::max(seconds * rate(), 1e-3F)); }

  float gain(float makeup_db, float mix) const {
    return 1 - mix + mix * std::exp((makeup_db - smooth_db_) * kNepersPerDb);
  }

  void restart(const EffectBlock& block) override {
    const float left = remainder(block.from[kRelease], static_cast<float>(frames_missed(block)));
    held_db_ *= left;
    smooth_db_ *= left;
  }

  void render(const EffectBlock& block) override {
    const auto peaks = chunk_peaks(block.side != nullptr ? block.side : block.samples, block.channels);
    const float attack = remainder(block.to[kAttack], kChunkFrames);
    const float release = remainder(block.to[kRelease], kChunkFrames);
    Envelope gains{gain(block.from[kMakeup], block.from[kMix])};
    for (int chunk = 0; chunk < kChunks; ++chunk) {
      const auto value = [&](int parameter) { return slope(block, parameter).at((chunk + 1) * kChunkFrames); };
      // The bounds also stand in for a side chain that is not finite.
      const float level_db = std::log(peaks[chunk] > 1e-9F ? std::min(peaks[chunk], 1e9F) : 1e-9F) / kNepersPerDb;
      const float wanted_db = reduction_db(level_db - value(kThreshold), value(kKnee), value(kRatio));
      held_db_ = std::max(wanted_db, wanted_db + (held_db_ - wanted_db) * release);
      smooth_db_ = held_db_ + (smooth_db_ - held_db_) * attack;
      gains[chunk + 1] = gain(value(kMakeup), value(kMix));
    }
    apply_envelope(block.samples, block.channels, gains, std::numeric_limits<float>::max());
  }

  float held_db_ = 0;
  float smooth_db_ = 0;
};

}  // namespace

Recipe compressor_recipe() {
  return {{.name = "compressor", .parameters = CompressorEffect::kParameters, .takes_side_chain = true},
          make_from<CompressorEffect>};
}

}  // namespace sori::fx
