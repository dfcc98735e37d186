#pragma once

#include <cstdint>

#include "sori/export.h"

namespace sori {

/// What became of a play: the answer to "why did I not hear it?". See Engine::fate.
enum class Fate : std::uint8_t {
  kHeard,       ///< It is being mixed, or it has ended and was mixed.
  kScheduled,   ///< It waits for its frame.
  kLoading,     ///< Its audio is still loading, or came too late to be played.
  kFailed,      ///< Its file could not be read.
  kCooldown,    ///< It came too soon after the sound's last play.
  kLimit,       ///< It was refused or cut short by `max_instances`, or by the engine's `max_voices`.
  kMerged,      ///< It joined an earlier voice of the sound.
  kVirtual,     ///< More important voices had all of `max_heard`.
  kMutedBus,    ///< A bus above it is muted or at volume 0.
  kMuted,       ///< It, its sound, a tag or its emitter is muted or at volume 0.
  kOutOfRange,  ///< It is too far from the listener, or faces away.
  kPaused,      ///< It, or something above it, is paused.
  kStopped,     ///< It was stopped before it could sound.
  kUnknown,     ///< The handle is empty because the call was refused, or the play is too long ago.
};

/// "heard", "scheduled", "loading", "failed", "cooldown", "limit", "merged", "virtual", "muted bus", "muted",
/// "out of range", "paused", "stopped" or "unknown".
SORI_API const char* to_string(Fate fate);

}  // namespace sori
