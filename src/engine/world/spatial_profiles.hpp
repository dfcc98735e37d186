#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "sori/spatial.hpp"

namespace sori {

/// Unchanging copies of Spatial settings for the mixer to read, each kept for as long as a voice uses it.
class SpatialProfiles {
 public:
  /// Counts a use of a profile equal to `spatial`, and returns its number. Voices of one sound mostly share one.
  std::uint32_t use(const Spatial& spatial, std::uint32_t sound);
  /// Counts one more use of that number.
  std::uint32_t share(std::uint32_t profile);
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

}  // namespace sori
