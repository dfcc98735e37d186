#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/curve.hpp"
#include "base/instance_limit.hpp"
#include "sori/spatial.hpp"

namespace sori {

/// A number that is drawn for each play. The ends are equal for one that is fixed.
struct RandomRange {
  double low = 0;
  double high = 0;
};

/// A file, or a way to choose or combine other nodes. Its numbers and curves hold for all below it.
struct DesignNode {
  enum class Kind : std::uint8_t { kFile, kShuffle, kRandom, kSequence, kLayers, kSwitch };

  Kind kind = Kind::kFile;
  /// A number in the design's files.
  int file = 0;
  /// Numbers in the design's nodes.
  int parent = -1;
  std::vector<int> children;
  /// A sequence starts again after this many seconds without a play.
  std::optional<RandomRange> reset;
  /// A switch's name, the value for each child, and the child for any other.
  std::string switch_name;
  std::vector<std::string> cases;
  int default_case = 0;

  std::optional<RandomRange> volume, pitch, pan, from, delay, fade, low_pass, high_pass;
  std::optional<bool> loop;
  std::vector<Curve> curves;
};

/// A range on one of a sound's keys that layers do not have.
struct Draw {
  enum class Key : std::uint8_t {
    kOcclusion,
    kMinDistance,
    kMaxDistance,
    kLoopStart,
    kLoopEnd,
    kSpatial,
    kPosition,
    kVelocity,
    kDirection,
    kSend
  };

  Key key = Key::kOcclusion;
  RandomRange span;
  /// A vector's axis, or a send's bus as a number in the BankTable.
  int which = 0;
  /// For kSpatial.
  float Spatial::*member = nullptr;
};

/// What a sound does when it is played, if that is more than to start one file with fixed settings.
struct Design {
  /// The first is the sound itself. It holds only the numbers that are ranges, and the sound's settings hold the rest.
  std::vector<DesignNode> nodes;
  /// The first is the sound's own.
  std::vector<std::string> files;
  std::optional<RandomRange> overlap_gain, priority, loop_count, cooldown, merge;
  std::vector<Draw> draws;
  bool has_curves = false;
};

}  // namespace sori
