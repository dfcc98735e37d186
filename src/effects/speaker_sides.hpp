#pragma once

#include <array>
#include <string_view>

#include "sori/units.hpp"

namespace sori::fx {

enum class Side : char { kLeft = 'L', kRight = 'R', kMiddle = 'C', kLfe = 'E' };

/// Where a channel of a bus is heard. The channel after a left one is its right one.
inline Side side_of(int channel, int channels) {
  static constexpr std::array<std::string_view, kMaxChannels> kLayouts{"C",     "LR",     "LRC",     "LRLR",
                                                                       "LRCLR", "LRCELR", "LRCECLR", "LRCELRLR"};
  return static_cast<Side>(kLayouts[channels - 1][channel]);
}

}  // namespace sori::fx
