#include "stage/frame/spectrum_bars.hpp"

#include <algorithm>

namespace sori::stage {
namespace {

constexpr float kBarFloorDb = -66;
constexpr float kBarCeilingDb = -14;
constexpr float kBarSinkPerUpdate = 0.02F;

}  // namespace

void SpectrumBars::update() {
  const std::vector<float> bands = meter_.bands(static_cast<int>(heights_.size()), 50, top_hz_);
  for (std::size_t i = 0; i < bands.size(); ++i) {
    const float height = (gain_to_db(bands[i]) - kBarFloorDb) / (kBarCeilingDb - kBarFloorDb);
    heights_[i] = std::clamp(std::max(height, heights_[i] - kBarSinkPerUpdate), 0.0F, 1.0F);
  }
}

void SpectrumBars::draw(const Canvas& canvas, Rect area, Colour low, Colour high) const {
  const auto count = static_cast<float>(heights_.size());
  const float pitch = area.width / count;
  for (std::size_t i = 0; i < heights_.size(); ++i) {
    const auto place = static_cast<float>(i);
    const float height = std::max(2.0F, heights_[i] * area.height);
    const Colour colour = blend(low, high, place / count);
    const Rect bar{std::round(area.x + pitch * (place + 0.15F)), area.y + area.height - height,
                   std::round(pitch * 0.7F), height};
    canvas.gradient(bar, colour, colour.faded(0.25F));
  }
}

}  // namespace sori::stage
