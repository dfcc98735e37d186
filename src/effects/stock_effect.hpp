#pragma once

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include "dsp/gains.hpp"
#include "effects/impulse_response.hpp"
#include "sori/builtin_effects.hpp"

namespace sori::fx {

/// What a built-in effect is made from.
struct Ingredients {
  std::vector<Parameter> parameters;
  ImpulseResponse response;
};

/// A built-in type, and how to make one.
struct Recipe {
  EffectType type;
  std::unique_ptr<Effect> (*make)(Ingredients&&);
  /// How much sound it keeps, in seconds of one channel. Null if that is next to none.
  double (*seconds_held)(int channels, const AudioInfo& response) = nullptr;
};

/// Takes one of effect_types().
const Recipe& recipe_of(const EffectType& type);

template <class T>
std::unique_ptr<Effect> make_from(Ingredients&& ingredients) {
  return std::make_unique<T>(std::move(ingredients));
}

// Each is defined in the file of its effect.
Recipe low_pass_recipe();
Recipe high_pass_recipe();
Recipe band_pass_recipe();
Recipe eq_recipe();
Recipe compressor_recipe();
Recipe limiter_recipe();
Recipe delay_recipe();
Recipe chorus_recipe();
Recipe distortion_recipe();
Recipe reverb_recipe();
Recipe convolution_recipe();

/// What the built-in effects share: their parameters, and the guards around each block.
class StockEffect : public Effect {
 public:
  explicit StockEffect(Ingredients&& ingredients) : parameters_(std::move(ingredients.parameters)) {}

  std::span<const Parameter> parameters() const final { return parameters_; }
  void prepare(int rate, int max_channels) final;
  void process(const EffectBlock& block) final;

 protected:
  virtual void allocate(int /*max_channels*/) {}
  /// Forgets all sound and takes up `block.from` at once. It comes before the first block, after a sleep or a bypass,
  /// and when the speakers change, so it must be quick.
  virtual void restart(const EffectBlock& block) = 0;
  virtual void render(const EffectBlock& block) = 0;

  float rate() const { return rate_; }
  /// In restart(), how many frames went by unprocessed.
  Frame frames_missed(const EffectBlock& block) const { return std::max<Frame>(0, block.frame - next_frame_); }

  static Slope slope(const EffectBlock& block, int parameter) { return {block.from[parameter], block.to[parameter]}; }
  /// Whether any parameter moves in this block.
  bool moves() const { return moves_; }

 private:
  std::vector<Parameter> parameters_;
  std::vector<float> values_;
  bool moves_ = false;
  float rate_ = 0;
  int channels_ = 0;
  Frame next_frame_ = 0;
};

}  // namespace sori::fx
