// The low-, high- and band-pass effects.

#include "effects/filter_design.hpp"
#include "effects/stock_effect.hpp"

namespace sori::fx {
namespace {

template <SectionShape (*kDesign)(double frequency, double q)>
class FilterEffect final : public StockEffect {
 public:
  using StockEffect::StockEffect;

  enum : int { kFrequency, kQ, kMix };
  static constexpr std::array<Parameter, 3> kParameters{{
      {"frequency", 1000, kLowestHz, kHighestHz, true},
      {"q", kButterworthQ, 0.1F, 20, true},
      {"mix", 1, 0, 1},
  }};

 private:
  SectionShape design(std::span<const float> values) const {
    return mixed_shape(kDesign(values[kFrequency] / rate(), values[kQ]), values[kMix]);
  }

  void restart(const EffectBlock& block) override { section_ = {.to = design(block.from)}; }

  void render(const EffectBlock& block) override {
    section_.move_to(moves() ? design(block.to) : section_.to);
    run_sections(std::array{&section_}, block.samples, block.channels);
  }

  FilterSection section_;
};

template <class Filter>
Recipe filter_recipe(std::string_view name) {
  return {{name, Filter::kParameters}, make_from<Filter>};
}

}  // namespace

Recipe low_pass_recipe() { return filter_recipe<FilterEffect<low_pass_shape>>("low_pass"); }
Recipe high_pass_recipe() { return filter_recipe<FilterEffect<high_pass_shape>>("high_pass"); }
Recipe band_pass_recipe() { return filter_recipe<FilterEffect<band_pass_shape>>("band_pass"); }

}  // namespace sori::fx
