#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sori/audio_info.hpp"
#include "sori/export.h"
#include "sori/handles.hpp"
#include "sori/spatial.hpp"
#include "sori/units.hpp"

namespace sori {

inline constexpr float kMaxVolume = 1e6F;
inline constexpr float kMinPitch = 1.0F / 1024;
inline constexpr float kMaxPitch = 1024;
inline constexpr int kMaxPriority = 1'000'000'000;
inline constexpr Seconds kMaxFade{3600};
/// The furthest start offset or seek, either way.
inline constexpr Seconds kMaxPosition{1e7};

/// How to start a voice. All of it is in force from the first frame. What is left out comes from the sound's settings.
struct PlayOptions {
  /// Linear gain, times the sound's own.
  float volume = 1;
  /// A playback-rate ratio, times the sound's own.
  float pitch = 1;
  /// From -1 (left) to 1 (right).
  std::optional<float> pan;
  /// Repeats between the sound's loop points, or else the whole of it.
  std::optional<bool> loop;
  /// How many times the loop is heard before the voice goes on to the end. 0 is for ever. Giving it turns `loop` on.
  std::optional<int> loop_count;
  /// Replaces the sound's loop points. Giving it turns `loop` on.
  std::optional<LoopRegion> loop_region;
  /// Where in the sound to start. A negative time is a silent lead-in.
  std::optional<Seconds> from;
  /// The length of a fade-in.
  std::optional<Seconds> fade;
  Bus bus;
  /// When voices run short, a higher priority wins.
  std::optional<int> priority;
  /// The engine frame to start on. Stopping the voice before then cancels it.
  Frame at = kNow;

  /// Makes it a 3D sound at this place.
  std::optional<Vec3> position;
  /// Or one that follows this emitter.
  Emitter emitter;
  /// Its position is measured from the listener's head, and so moves and turns with that.
  std::optional<bool> relative;
  /// For a voice with a position of its own. See Engine::set_velocity and Engine::set_direction.
  std::optional<Vec3> velocity;
  std::optional<Vec3> direction;
  std::optional<Spatial> spatial;
  std::optional<float> occlusion;
  /// In hertz. 0 is off.
  std::optional<float> low_pass;
  std::optional<float> high_pass;
  std::vector<Send> sends;
};

/// The same as `{}`, but made once: filling in the options takes a tenth of a play's time.
inline const PlayOptions kNoPlayOptions{};

enum class VoiceState : std::uint8_t {
  kPending,  ///< It waits for its frame, or for its sound to load.
  kPlaying,
  kVirtual,  ///< It keeps time without being mixed: it is inaudible, or more important voices have the room.
  kPaused,   ///< It, or its sound, a tag or a bus above it, is paused.
  kStopped,  ///< It has ended, or the handle is empty.
};

/// "pending", "playing", "virtual", "paused" or "stopped".
SORI_API const char* to_string(VoiceState state);

}  // namespace sori
