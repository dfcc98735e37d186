#include "spatial/panner.hpp"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <numbers>
#include <utility>

namespace sori {

Panner::Panner(int channels) : channels_(channels) {
  // Channel and degrees to the right of ahead, after ITU-R BS.775 and BS.2051.
  const auto ring = [this](std::initializer_list<std::pair<int, float>> speakers) {
    for (const auto& [channel, degrees] : speakers) {
      const float angle = degrees * std::numbers::pi_v<float> / 180;
      ring_[ring_size_++] = {channel, std::sin(angle), std::cos(angle)};
    }
  };
  if (channels == 4) ring({{2, -135}, {0, -45}, {1, 45}, {3, 135}});
  if (channels == 5) ring({{3, -110}, {0, -30}, {2, 0}, {1, 30}, {4, 110}});
  if (channels == 6) ring({{4, -110}, {0, -30}, {2, 0}, {1, 30}, {5, 110}});
  if (channels == 7) ring({{5, -90}, {0, -30}, {2, 0}, {1, 30}, {6, 90}, {4, 180}});
  if (channels == 8) ring({{4, -150}, {6, -90}, {0, -30}, {2, 0}, {1, 30}, {7, 90}, {5, 150}});
}

std::array<float, kMaxChannels> Panner::powers(Vec3 direction) const {
  if (channels_ == 1) return {1};
  const float right = std::clamp(direction.x, -1.0F, 1.0F);
  if (ring_size_ == 0) return {(1 - right) / 2, (1 + right) / 2};

  // What is overhead or spread out goes to all alike. The rest goes to the pair around it, by vector-base panning.
  const float ahead = -direction.z;
  const float level = std::min(std::sqrt(right * right + ahead * ahead), 1.0F);
  const float focus = level > 1e-6F ? level : 0;
  std::array<float, kMaxChannels> powers{};
  for (int i = 0; i < ring_size_; ++i) powers[ring_[i].channel] = (1 - focus) / static_cast<float>(ring_size_);
  for (int i = 0; i < ring_size_ && focus > 0; ++i) {
    const Speaker& first = ring_[i];
    const Speaker& second = ring_[(i + 1) % ring_size_];
    const float of_first = ahead * second.right - right * second.ahead;
    const float of_second = right * first.ahead - ahead * first.right;
    if (std::min(of_first, of_second) < -1e-6F * focus) continue;
    const float scale = focus / (of_first * of_first + of_second * of_second);
    powers[first.channel] += of_first * of_first * scale;
    powers[second.channel] += of_second * of_second * scale;
    break;
  }
  return powers;
}

}  // namespace sori
