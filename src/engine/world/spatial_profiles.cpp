#include "engine/world/spatial_profiles.hpp"

namespace sori {

std::uint32_t SpatialProfiles::use(const Spatial& spatial, std::uint32_t sound) {
  if (last_.size() <= sound) last_.resize(sound + 1);
  std::uint32_t& last = last_[sound];
  if (spatial != (*this)[last]) {
    if (spatial == plain_) return 0;
    release(last);
    if (free_.empty()) {
      entries_.emplace_back();
      free_.push_back(static_cast<std::uint32_t>(entries_.size()));
    }
    last = free_.back();
    free_.pop_back();
    entries_[last - 1] = {spatial, 1};
  }
  return share(last);
}

std::uint32_t SpatialProfiles::share(std::uint32_t profile) {
  if (profile != 0) ++entries_[profile - 1].users;
  return profile;
}

void SpatialProfiles::release(std::uint32_t profile) {
  if (profile != 0 && --entries_[profile - 1].users == 0) free_.push_back(profile);
}

}  // namespace sori
