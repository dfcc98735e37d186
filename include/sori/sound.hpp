#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>

#include "sori/audio_info.hpp"
#include "sori/export.h"
#include "sori/handles.hpp"
#include "sori/spatial.hpp"
#include "sori/units.hpp"

namespace sori {

class TempoMap;

/// How a sound's audio is kept. Every way gives the same output.
enum class Hold {
  kAuto,        ///< By size: short sounds decoded, longer ones compressed, the longest streamed.
  kDecoded,     ///< As samples in memory: the cheapest to play.
  kCompressed,  ///< As the file's bytes in memory, decoded while it plays.
  kStreamed,    ///< Read from its file while it plays.
};

/// What each voice of a sound starts from. A play call's volume and pitch multiply these; its other options replace
/// them.
struct SoundSettings {
  float volume = 1;
  float pitch = 1;
  float pan = 0;
  bool loop = false;
  /// How many times the loop is heard before the voice goes on to the end. 0 is for ever.
  int loop_count = 0;
  /// Replaces the file's own loop points.
  std::optional<LoopRegion> loop_region;
  Seconds from{0};
  Seconds fade{0};
  /// Empty means "sfx".
  Bus bus;
  int priority = 0;
  /// A copy that starts while n others play gets this gain to the power n, no lower than -24 dB. Without it, only
  /// copies that start in step are turned down, so that they add by power. 1 turns both rules off.
  std::optional<float> overlap_gain;
  std::optional<Vec3> position;
  bool relative = false;
  std::optional<Vec3> velocity;
  std::optional<Vec3> direction;
  Spatial spatial;
  float occlusion = 0;
  float low_pass = 0;
  float high_pass = 0;
  /// Whether Engine::play_music loops it even though `loop` is off.
  bool music_loops = true;
  /// Its beats and bars as music.
  std::shared_ptr<const TempoMap> tempo;
};

struct LoadOptions {
  /// A name to play it by. Sounds with different ids are separate, even when they share one file's memory.
  std::string id;
  Hold hold = Hold::kAuto;
  /// Taken from the first load only; Engine::configure changes them later.
  SoundSettings settings;
};

/// The shape of raw interleaved samples, in WAV channel order.
struct PcmFormat {
  int rate = 48'000;
  int channels = 1;
};

enum class LoadState {
  kUnloaded,  ///< The handle is stale.
  kIdle,      ///< Known, but its audio is not in memory; playing or preloading it fetches that.
  kLoading,
  kReady,
  kFailed,
};

/// "unloaded", "idle", "loading", "ready" or "failed".
SORI_API const char* to_string(LoadState state);

/// A loaded sound's audio, and how it is kept.
struct ClipInfo : AudioInfo {
  Hold hold = Hold::kDecoded;
  /// The memory that it takes, which other sounds of the same file share.
  std::size_t bytes = 0;

  Seconds length() const { return Seconds(static_cast<double>(frames) / rate); }
};

/// How far the sounds of a tag have loaded.
struct LoadProgress {
  int ready = 0;
  int failed = 0;
  int total = 0;

  bool done() const { return ready + failed == total; }
  float fraction() const { return total == 0 ? 1 : static_cast<float>(ready + failed) / static_cast<float>(total); }
};

}  // namespace sori
