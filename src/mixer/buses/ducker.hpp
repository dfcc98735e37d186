#pragma once

#include <cstdint>
#include <vector>

#include "mixer/voices/voices.hpp"

namespace sori {

/// Moves the gains that a bus has besides its volume and mute: that of ducking, and that of snapshots.
class Ducker {
 public:
  explicit Ducker(Voices& voices);

  /// True if the order was for this.
  bool obey(const Order& order);
  /// Once it is settled who is heard. True if that changed a gain.
  bool listen();

 private:
  struct Rule {
    std::uint32_t bus;
    std::uint32_t by;
    float volume = 1;
    Frame attack = 0;
    Frame release = 0;
    bool active = false;
  };

  bool is_audible(std::uint32_t bus) const;
  void retarget(const Rule& cause);

  Voices& voices_;
  std::vector<Rule> rules_;
};

}  // namespace sori
