#pragma once

#include <cstdint>

#include "base/loop_path.hpp"
#include "base/paged_array.hpp"
#include "sori/handles.hpp"

namespace sori {

struct Clip;
class Feed;

enum class Verb : std::uint8_t {
  // For a voice.
  kPlay,
  kAttach,  // Its sound has loaded.
  kFail,    // Its sound could not be loaded.
  kReport,
  // For a voice or a group.
  kStop,
  kPause,
  kResume,
  kSeek,
  kMute,
  kUnmute,
  kSetVolume,
  kMultiplyVolume,
  kSetPitch,
  kSetPan,
  kFinishLoop,
  // For a group. `other` is the parent bus, or the link between a sound and a tag.
  kMakeSound,
  kMakeTag,
  kMakeBus,
  kMakeMusicBus,
  kMakeLink,  // `value` is the tag.
  kLink,
  kUnlink,
  kUnload,
};

/// One thing for the mixer to do.
struct Order {
  Verb verb = Verb::kStop;
  Target target;
  double value = 0;
  /// In frames. 0 is a change at once, which whatever is sounding smooths over the shortest ramp.
  std::int32_t fade = 0;
  std::uint32_t other = kNoIndex;
  Frame at = kNow;
  Ticket ticket;
};

/// While a voice's sound is loading its rate is unknown, so its place counts in these parts of a second.
inline constexpr int kUnknownRate = 1 << 30;

/// What a new voice plays, and how. kAttach uses the clip, feed and path.
struct Launch {
  const Clip* clip = nullptr;
  Feed* feed = nullptr;
  LoopPath path;
  Frame from = 0;
  std::uint32_t sound = kNoIndex;
  std::uint32_t bus = kNoIndex;
  float volume = 1;
  float pitch = 1;
  float pan = 0;
  /// Negative for the default rule.
  float overlap_gain = -1;
  std::int32_t priority = 0;
};

struct Command {
  Order order;
  Launch launch;
};

}  // namespace sori
