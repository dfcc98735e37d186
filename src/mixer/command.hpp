#pragma once

#include <array>
#include <cstdint>

#include "base/loop_path.hpp"
#include "base/paged_array.hpp"
#include "sori/handles.hpp"
#include "sori/spatial.hpp"

namespace sori {

class BusProcessor;
struct Clip;
class Feed;
class HrtfFilters;
struct MusicPiece;
struct LayerRole;
struct Strip;

enum class Verb : std::uint8_t {
  // For a voice.
  kPlay,
  kAttach,    // Its sound has loaded.
  kFail,      // Its sound could not be loaded.
  kSwapClip,  // Its sound has new audio. The old fades out in the voice with index `other` and generation `value`.
  kReport,
  kSetLayerGain,
  kSetLayerPitch,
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
  kSetLowPass,
  kSetHighPass,
  kSetOcclusion,
  kMakeSend,  // `other` is the send, and `value` the bus that it goes to.
  kSetSend,
  // For a voice, an emitter or a listener, with `vector`.
  kMove,
  kTeleport,
  kSetVelocity,
  kSetDirection,
  // For a group. `other` is the parent bus, or the link between a sound and a tag.
  kMakeSound,
  kMakeTag,
  kMakeEmitter,
  kMakeListener,
  kMakeBus,
  kMakeMusicBus,
  kMakeLink,  // `value` is the tag.
  kLink,
  kUnlink,
  kUnload,
  kRemoveEmitter,
  kForget,
  kSetLimit,   // `value` is the most voices, and `other` who gives way.
  kSetHeight,  // Of a bus's strip.
  kProcess,    // For a bus's processor.
  kSetTrim,    // A bus's gain from snapshots.
  kSetDuck,    // `other` is the cause, `fade` the attack, and `vector.x` the release in seconds.
  // For the whole mix. The target is the master bus.
  kSetSpeakers,
  kSetListeners,
  kConduct,  // `other` is the serial of a piece of music.
  kSetHrtf,  // `value` is 1 for on.
  // With the member of Command that is named, and never timed.
  kAddPiece,      // piece
  kMakeStrip,     // strip
  kSetProcessor,  // processor
  kSetFilters,    // filters
  kSetSpace,      // space
  kSetZone,       // zone, numbered `other`
};

/// One thing for the mixer to do.
struct Order {
  Verb verb = Verb::kStop;
  /// A listener's up, in 127ths, with kSetDirection.
  std::array<std::int8_t, 3> up{};
  Target target;
  double value = 0;
  /// In frames. 0 is a change at once, which whatever is sounding smooths over the shortest ramp.
  std::int32_t fade = 0;
  std::uint32_t other = kNoIndex;
  Frame at = kNow;
  Ticket ticket;
  Vec3 vector;
};

/// As the `other` of a kPlay: the voice waits for the conductor to start it.
inline constexpr std::uint32_t kConducted = kNoIndex - 1;

/// While a voice's sound is loading its rate is unknown, so its place counts in these parts of a second.
inline constexpr int kUnknownRate = 1 << 30;

/// The groups that a voice is directly under.
struct Family {
  std::uint32_t sound = kNoIndex;
  std::uint32_t bus = kNoIndex;
  std::uint32_t emitter = kNoIndex;
};

/// Where a voice gets its position from.
enum class Anchor : std::uint8_t { kNowhere, kOwn, kEmitter };

/// What a new voice plays, and how. kAttach uses the clip, feed and path.
struct Launch {
  const Clip* clip = nullptr;
  Feed* feed = nullptr;
  LoopPath path;
  Frame from = 0;
  const Spatial* spatial = nullptr;
  /// Null for a plain voice.
  LayerRole* role = nullptr;
  Family family;
  float volume = 1;
  float pitch = 1;
  float pan = 0;
  /// Negative for the default rule.
  float overlap_gain = -1;
  std::int32_t priority = 0;
  float low_pass = 0;
  float high_pass = 0;
  float occlusion = 0;
  /// For kOwn, the position is the order's `vector`.
  Anchor anchor = Anchor::kNowhere;
  bool relative = false;
};

struct Command {
  Order order;
  union {
    Launch launch{};
    MusicPiece* piece;
    Strip* strip;
    BusProcessor* processor;
    const HrtfFilters* filters;
    Space space;
    ZoneShape zone;
  };
};

}  // namespace sori
