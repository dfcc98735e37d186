#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <memory>
#include <string>

#include "base/generation.hpp"
#include "engine/world/spatial_profiles.hpp"
#include "sori/spatial.hpp"
#include "spatial/hrtf.hpp"

namespace sori {

/// The callers' side of the 3D world.
struct WorldBook {
  SpatialProfiles profiles;
  /// The generation of each zone, or 0 for a free place.
  std::array<std::uint32_t, kMaxZones> zones{};
  Generations zone_generations;
  Space space;
  Speakers speakers = Speakers::kSameAsOutput;
  bool hrtf = false;
  /// The canonical path of the present ears. Empty for the built-in ones.
  std::string sofa_file;
  struct SentFilters {
    std::shared_ptr<const HrtfFilters> filters;
    std::uint64_t sequence;
  };
  /// The last is the present set. The mixer may read any other until it has taken the command for the next.
  std::deque<SentFilters> filters;
};

}  // namespace sori
