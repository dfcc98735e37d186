#include "effects/filter_design.hpp"
#include "effects/stock_effect.hpp"

namespace sori::fx {
namespace {

// A band at 0 dB is left out, so it costs nothing and changes no bit.
class EqEffect final : public StockEffect {
 public:
  using StockEffect::StockEffect;

  static constexpr float kMostDb = 24;
  static constexpr std::array<Parameter, 13> kParameters{{
      {"low_frequency", 120, kLowestHz, kHighestHz, true},
      {"low_gain_db", 0, -kMostDb, kMostDb},
      {"band1_frequency", 300, kLowestHz, kHighestHz, true},
      {"band1_gain_db", 0, -kMostDb, kMostDb},
      {"band1_q", 1, 0.1F, 20, true},
      {"band2_frequency", 1000, kLowestHz, kHighestHz, true},
      {"band2_gain_db", 0, -kMostDb, kMostDb},
      {"band2_q", 1, 0.1F, 20, true},
      {"band3_frequency", 3000, kLowestHz, kHighestHz, true},
      {"band3_gain_db", 0, -kMostDb, kMostDb},
      {"band3_q", 1, 0.1F, 20, true},
      {"high_frequency", 8000, kLowestHz, kHighestHz, true},
      {"high_gain_db", 0, -kMostDb, kMostDb},
  }};

 private:
  // Where each band's parameters start, and their order from there.
  static constexpr std::array<int, kMaxSections> kFirstOfBand{0, 2, 5, 8, 11};
  enum : int { kFrequency, kGain, kQ };

  SectionShape design(int band, std::span<const float> all) const {
    const std::span<const float> values = all.subspan(kFirstOfBand[band]);
    const double frequency = values[kFrequency] / rate();
    if (band == 0) return low_shelf_shape(frequency, values[kGain]);
    if (band == kMaxSections - 1) return high_shelf_shape(frequency, values[kGain]);
    return bell_shape(frequency, values[kQ], values[kGain]);
  }

  void restart(const EffectBlock& block) override {
    for (int band = 0; band < kMaxSections; ++band) sections_[band] = {.to = design(band, block.from)};
  }

  void render(const EffectBlock& block) override {
    const bool moving = moves();
    std::array<FilterSection*, kMaxSections> active{};
    std::size_t count = 0;
    for (int band = 0; band < kMaxSections; ++band) {
      FilterSection& section = sections_[band];
      section.move_to(moving ? design(band, block.to) : section.to);
      const Slope gain_db = slope(block, kFirstOfBand[band] + kGain);
      if (gain_db.from == 0 && gain_db.to == 0) {
        section.clear();
      } else {
        active[count++] = &section;
      }
    }
    run_sections(std::span(active).first(count), block.samples, block.channels);
  }

  std::array<FilterSection, kMaxSections> sections_;
};

}  // namespace

Recipe eq_recipe() { return {{"eq", EqEffect::kParameters}, make_from<EqEffect>}; }

}  // namespace sori::fx
