// The backdrop: a nebula and the rim of a planet, dark enough for every bullet to stand out.

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "stage/content/shooter/parts.hpp"

namespace sori::stage {
namespace {

/// From 0 to 1, and unrelated to its neighbours.
float speck(int x, int y) {
  std::uint32_t hash = static_cast<std::uint32_t>(x) * 2654435761U + static_cast<std::uint32_t>(y) * 40503U;
  hash = (hash ^ hash >> 15) * 2246822519U;
  return static_cast<float>((hash ^ hash >> 13) & 0xffff) / 0xffff;
}

/// Smooth noise at four sizes, from 0 to about 1. The point must not be negative.
float cloud(Vec2 point) {
  float sum = 0;
  float weight = 0.53F;
  for (int octave = 0; octave < 4; ++octave, weight /= 2, point = point * 2.1F) {
    const int x = static_cast<int>(point.x);
    const int y = static_cast<int>(point.y);
    const auto eased = [](float from, float to, float t) { return from + (to - from) * t * t * (3 - 2 * t); };
    const float across = point.x - static_cast<float>(x);
    sum += weight * eased(eased(speck(x, y), speck(x + 1, y), across),
                          eased(speck(x, y + 1), speck(x + 1, y + 1), across), point.y - static_cast<float>(y));
  }
  return sum;
}

}  // namespace

void paint_sky(const ContentFolder& folder) {
  Picture sky(1000, 720);
  sky.shade([](Vec2 point) {
    const float mist = cloud(point / 230 + Vec2{7, 11});
    const float band = (point.y + 0.45F * point.x + 90) / 330;
    const Colour gas = blend(rgb(0x12407a), rgb(0x5a1c78), std::clamp(0.5F + point.x / 800, 0.0F, 1.0F));
    const Colour space = blend(rgb(0x060712), gas, std::min(1.5F * mist * mist * std::exp(-band * band), 1.0F));

    const float height = length(point - Vec2{-420, 1130}) - 930;
    const Colour air = rgb(0x2a86b8);
    if (height > 0) return blend(space, air, 0.45F * std::exp(-height / 4) + 0.25F * std::exp(-height / 45));
    return blend(rgb(0x060b18), air, 0.4F * std::exp(height / 7) + 0.6F * mist * std::exp(height / 55));
  });
  folder.save("sky.png", sky);
}

}  // namespace sori::stage
