#pragma once

#include <span>

#include "assets/clip.hpp"
#include "base/loop_path.hpp"
#include "sori/audio_info.hpp"

namespace sori {

/// What one playhead is about to read.
struct Demand {
  LoopPath path;
  /// The first place on the path that it still needs, which is a little before where it is.
  Frame place = 0;
  /// How many frames from there it reads in the next block and the fade-out that might follow it.
  Frame needed = 0;
  /// How fast it goes on after that, in clip frames a second.
  double speed = 0;
};

/// What a voice reads first, if it starts on clip frame `from`.
inline Demand first_demand(const AudioInfo& clip, LoopPath path, Frame from, float pitch) {
  path.enter(from, clip.frames);
  return {path, from, kBlockFrames, static_cast<double>(pitch) * clip.rate};
}

/// Brings one voice the audio of a clip that is not all in memory. Only the audio thread calls it, so no call locks,
/// allocates or waits; an offline engine is the exception, where want() itself fetches what is needed.
class Feed {
 public:
  virtual ~Feed() = default;

  /// Says what the voice will read: its playhead first, then any that are fading out after a seek. It is called before
  /// each stretch that is mixed, so it has to be cheap when little has changed. Runs found before it are void after it.
  virtual void want(std::span<const Demand> demands) = 0;

  /// Says that the voice has stopped reading, being virtual or paused, so that what it holds may be taken back. Its
  /// next want() may be for anywhere.
  virtual void rest() {}

  /// The run that holds this clip frame, or one with no samples if it has not arrived.
  virtual Run run_at(Frame frame) = 0;

  /// No more will arrive, because the file could not be read.
  virtual bool failed() const { return false; }

  /// The clip's length. For a queue that is still open, kNever.
  virtual Frame frames() const = 0;

  /// Whether the voice waits when audio is missing (a queue), or keeps time (a stream).
  virtual bool is_live() const { return false; }
};

}  // namespace sori
