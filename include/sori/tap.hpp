#pragma once

#include <functional>
#include <memory>
#include <span>

#include "sori/export.h"
#include "sori/result.hpp"
#include "sori/units.hpp"

namespace sori {

class RecorderProbe;
class TapProbe;

/// A piece of a bus's output. Each follows on from the last, silence included, unless `frame` shows a gap.
struct TapBlock {
  /// Interleaved, in WAV order, at the engine's rate. They are valid during the call only.
  std::span<const float> samples;
  int channels = 0;
  /// The engine frame of the first sample, and when the player hears it.
  Frame frame = 0;
  HostTime time;
};

/// Called on a worker thread, so it may lock, allocate and call the engine; it may not stop its own tap. If it falls
/// two seconds behind, audio is skipped and that is logged. Offline it is called from Engine::render, and misses
/// nothing.
using TapCallback = std::function<void(const TapBlock&)>;

/// Hands a bus's output to a callback for as long as it lives: see Engine::tap. It may outlive its engine.
class SORI_API MixTap {
 public:
  MixTap() = default;

  /// Hands over what is still waiting, on this thread. After that the callback is never called again. Destroying the
  /// last copy does the same.
  void stop();

 private:
  friend class Engine;
  explicit MixTap(std::shared_ptr<TapProbe> probe) : probe_(std::move(probe)) {}

  std::shared_ptr<TapProbe> probe_;
};

/// What a recorder wrote.
struct RecordedAudio {
  /// The engine frame that the file starts on.
  Frame first_frame = 0;
  Frame frames = 0;
  /// How many of them are silence in place of audio, because writing fell ten seconds behind. Always 0 offline.
  Frame lost_frames = 0;
};

/// Writes a bus's output to a file, on a worker thread: see Engine::record_audio. Any thread. It may outlive its
/// engine.
class SORI_API AudioRecorder {
 public:
  AudioRecorder() = default;

  /// Writes up to Engine::frame() and puts the file in place. Further calls give the same result. Destroying the last
  /// copy, or the engine, stops it too. A failure is also logged, as soon as it happens.
  Result<RecordedAudio> stop();

 private:
  friend class Engine;
  explicit AudioRecorder(std::shared_ptr<RecorderProbe> probe) : probe_(std::move(probe)) {}

  std::shared_ptr<RecorderProbe> probe_;
};

}  // namespace sori
