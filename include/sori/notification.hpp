#pragma once

#include <cstdint>
#include <string>

#include "sori/fate.hpp"
#include "sori/handles.hpp"
#include "sori/units.hpp"
#include "sori/voice.hpp"

namespace sori {

/// Why a voice ended.
enum class EndReason : std::uint8_t {
  kCompleted,  ///< It played to its end.
  kStopped,    ///< It was stopped or cancelled, or its sound was unloaded.
  kStolen,     ///< It was the least important at `max_voices`.
  kTooLate,    ///< It was a one-shot whose sound loaded more than 100 ms after it was due.
  kFailed,     ///< Its file could not be loaded, or could no longer be read.
  kCooldown,   ///< It came too soon after its sound's last play.
  kLimited,    ///< It was refused, or gave way, at a sound's or a bus's `max_instances`.
};

/// Something that happened, as Engine::poll returns it. Each kind names the fields that it sets.
struct Notification {
  enum class Kind : std::uint8_t {
    kFinished,             ///< voice, sound, frame, reason, position, fate
    kMarker,               ///< voice, sound, frame, position, text (the marker's name)
    kReport,               ///< voice, frame, state, position, fate: the answer to Engine::report
    kLoaded,               ///< sound
    kLoadFailed,           ///< sound, text (the error)
    kReloaded,             ///< text (the path of a watched bank, or of one of its audio files)
    kReloadFailed,         ///< text (the error)
    kBeat,                 ///< voice, frame, time, position, beat, bar
    kBar,                  ///< the same, on the first beat of a bar
    kDevicesChanged,       ///< an output was added or removed
    kActiveDeviceChanged,  ///< text (the id of the new one, or empty for none)
  };

  Kind kind = Kind::kFinished;
  Voice voice;
  Sound sound;
  /// The engine frame on which it happened.
  Frame frame = 0;
  /// When the player heard it.
  HostTime time;
  /// In seconds of the clip.
  Seconds position{0};
  EndReason reason = EndReason::kCompleted;
  VoiceState state = VoiceState::kStopped;
  Fate fate = Fate::kUnknown;
  std::int64_t beat = 0;
  std::int64_t bar = 0;
  std::string text;
};

}  // namespace sori
