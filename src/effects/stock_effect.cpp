#include "effects/stock_effect.hpp"

#include "base/flush_to_zero.hpp"
#include "dsp/mix.hpp"

namespace sori::fx {

void StockEffect::prepare(int rate, int max_channels) {
  rate_ = static_cast<float>(rate);
  values_.resize(parameters_.size());
  allocate(max_channels);
}

void StockEffect::process(const EffectBlock& block) {
  const FlushToZero flush_to_zero;
  // One bad block from an effect before this one would otherwise stay in a feedback loop for ever.
  constexpr float kLoudestInput = 1e9F;
  const int count = block.channels * kBlockFrames;
  const bool sane = peak_of(block.samples, count) <= kLoudestInput;
  if (!sane) std::fill_n(block.samples, count, 0.0F);

  if (block.channels != channels_ || frames_missed(block) > 0) restart(block);
  channels_ = block.channels;
  next_frame_ = block.frame + kBlockFrames;
  moves_ = !std::ranges::equal(block.from, block.to) || !std::ranges::equal(values_, block.to);
  std::ranges::copy(block.to, values_.begin());
  render(block);
}

}  // namespace sori::fx
