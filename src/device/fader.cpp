#include "device/fader.hpp"

#include <algorithm>

namespace sori {

void Fader::apply(std::span<float> out, int channels, bool open) {
  const int target = open ? length_ : 0;
  for (; level_ != target && !out.empty(); out = out.subspan(channels)) {
    level_ += open ? 1 : -1;
    const float gain = static_cast<float>(level_) / static_cast<float>(length_);
    for (float& sample : out.first(channels)) sample *= gain;
  }
  if (!open) std::ranges::fill(out, 0.0F);
}

}  // namespace sori
