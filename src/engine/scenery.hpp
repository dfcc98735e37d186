#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <memory>
#include <vector>

#include "base/generation.hpp"
#include "sori/spatial.hpp"
#include "spatial/hrtf.hpp"

namespace sori {

/// Unchanging copies of Spatial settings for the mixer to read, each kept for as long as a voice uses it.
class Profiles {
 public:
  /// Counts a use of a profile equal to `spatial`, and returns its number. Voices of one sound mostly share one.
  std::uint32_t use(const Spatial& spatial, std::uint32_t sound);
  void release(std::uint32_t profile);
  const Spatial& operator[](std::uint32_t profile) const {
    return profile == 0 ? plain_ : entries_[profile - 1].spatial;
  }

 private:
  struct Entry {
    Spatial spatial;
    int users = 0;
  };

  const Spatial plain_;
  std::deque<Entry> entries_;
  std::vector<std::uint32_t> free_;
  // By sound, the last that it used. This counts as a use.
  std::vector<std::uint32_t> last_;
};

/// The callers' side of the 3D world.
struct Scenery {
  Profiles profiles;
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
