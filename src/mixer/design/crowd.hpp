#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "mixer/voices/playback.hpp"

namespace sori {

/// How many voices can have been joined at once. Past that, a trigger gets a voice of its own.
inline constexpr std::size_t kMaxCrowds = 1024;

/// Shares added up. Each setting is weighted by its share's power.
struct ShareSum {
  double power = 0;
  double near_power = 0;
  double loudest = 0;
  double pan = 0;
  double occlusion = 0;
  double x = 0;
  double y = 0;
  double z = 0;
  bool all_held = true;
  bool all_finish_loop = true;

  void add(const Share& share) {
    const double weight = share.power;
    power += weight;
    near_power += share.near_power;
    loudest = std::max(loudest, weight);
    pan += weight * share.pan;
    occlusion += weight * share.occlusion;
    x += weight * share.direction.x;
    y += weight * share.direction.y;
    z += weight * share.direction.z;
    all_held = all_held && share.held;
    all_finish_loop = all_finish_loop && share.finishes_loop;
  }
  float mean(double weighted) const { return static_cast<float>(weighted / power); }
};

/// The triggers that share one voice, the host. The others are its guests, and are never mixed.
struct Crowd {
  /// The host's own volume, pan and pause are now those of the whole, so this copy keeps the first trigger's.
  Playback first;
  ShareSum sum;
  /// The most power that it may have, as a multiple of its loudest trigger's.
  double headroom = 0;

  /// While any trigger can be changing, they are weighed in rounds, a few in each block.
  std::uint32_t next_weighed = kNoIndex;
  Frame round_began = 0;
  Frame changes_until = -1;
  bool is_placed = false;
  bool sum_is_stale = false;
  /// The voice is to follow the sum when the frame's orders are all in.
  bool is_due = false;
};

}  // namespace sori
