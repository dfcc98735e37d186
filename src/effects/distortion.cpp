#include "dsp/saturate.hpp"
#include "effects/delay_line.hpp"
#include "effects/filter_design.hpp"
#include "effects/speaker_sides.hpp"
#include "effects/stock_effect.hpp"

namespace sori::fx {
namespace {

class DistortionEffect final : public StockEffect {
 public:
  using StockEffect::StockEffect;

  enum : int { kDrive, kTone, kVolume, kMix };
  static constexpr std::array<Parameter, 4> kParameters{{
      {"drive_db", 18, 0, 48},
      {"tone", 8000, 200, kHighestHz, true},
      {"volume", 0.5F, 0, 2},
      {"mix", 1, 0, 1},
  }};

  bool has_tail() const override { return false; }
  Seconds longest_gap() const override { return Seconds(2 * kBlockFrames / rate()); }

 private:
  void allocate(int max_channels) override {
    saturators_.resize(max_channels);
    dry_.assign(max_channels, DelayLine(Saturator::kDelay));
  }

  SectionShape tone_for(std::span<const float> values) const {
    return low_pass_shape(values[kTone] / rate(), kButterworthQ);
  }

  void restart(const EffectBlock& block) override {
    std::ranges::fill(saturators_, Saturator{});
    for (DelayLine& line : dry_) line.clear();
    tone_ = {.to = tone_for(block.from)};
  }

  void render(const EffectBlock& block) override {
    const Slope drive{db_to_gain(block.from[kDrive]), db_to_gain(block.to[kDrive])};
    for (int c = 0; c < block.channels; ++c) {
      float* samples = block.channel(c).data();
      std::copy_n(samples, kBlockFrames, dry_[c].head());
      amplify(samples, drive, saturators_[c].input());
      saturators_[c].process(filter_, samples);
    }
    tone_.move_to(moves() ? tone_for(block.to) : tone_.to);
    run_sections(std::array{&tone_}, block.samples, block.channels);
    for (int c = 0; c < block.channels; ++c) {
      // A subwoofer cannot play the harmonics, so its channel stays dry.
      const Slope mix = side_of(c, block.channels) == Side::kLfe ? Slope{} : slope(block, kMix);
      float* samples = block.channel(c).data();
      // The dry signal waits for the wet one, or their sum would be a comb filter.
      blend(dry_[c].read(Saturator::kDelay), mix.rest(), samples, mix * slope(block, kVolume), samples);
      dry_[c].advance();
    }
  }

  SincTable filter_ = Saturator::design_filter();
  std::vector<Saturator> saturators_;
  std::vector<DelayLine> dry_;
  FilterSection tone_;
};

}  // namespace

Recipe distortion_recipe() { return {{"distortion", DistortionEffect::kParameters}, make_from<DistortionEffect>}; }

}  // namespace sori::fx
