#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "sori/engine.hpp"

namespace sori::bench {

inline constexpr int kRate = 48'000;
inline constexpr int kPullFrames = 256;

/// Interleaved samples, in whichever of the two forms is not empty.
struct Clip {
  PcmFormat format;
  std::vector<std::int16_t> samples;
  std::vector<float> floats;

  double seconds() const { return static_cast<double>(samples.size() + floats.size()) / format.channels / format.rate; }
};

/// A scene that is the same for every engine. By default its voices loop over 64 two-second mono 16-bit noise clips.
struct Workload {
  int voices = 256;
  int clip_rate = kRate;
  float lowest_pitch = 1;
  float highest_pitch = 1;
  /// 0 is all of them.
  int heard = 0;
  /// Each voice has a position and a low-pass.
  bool placed = false;
  int clip_channels = 1;
  bool floats = false;
  /// Replaces the noise.
  std::vector<Clip> recordings;
  /// If not 0, the clips are this short and do not loop. Each voice is played again as soon as it has ended.
  double shot_seconds = 0;
  int outputs = 2;
  /// The frames that the host asks for at a time.
  int pull_frames = kPullFrames;

  struct Part {
    int clip;
    float volume;
    float pitch;
    float pan;
    /// As a share of the clip.
    double from;
    float low_pass;
  };

  std::vector<Clip> clips() const;
  std::vector<Part> parts() const;
};

/// An engine that is playing a scene.
class Player {
 public:
  explicit Player(const Workload& scene = {});
  virtual ~Player() = default;

  /// Thread CPU time in nanoseconds per output frame, over this many pulls.
  double time(int pulls);
  /// The RMS level of the output, as a check that nothing was culled.
  double level();
  /// Does what a game would in the time of kPullFrames, and pulls that many.
  virtual void pull() = 0;

 protected:
  /// Calls `play` with each voice that is to start again, and then `render` with each part of the output.
  template <class Play, class Render>
  void pull_with(Play&& play, Render&& render) {
    for (shots_due_ += shots_per_pull_; shots_due_ >= 1; --shots_due_) play(shots_++ % voices_);
    for (std::size_t i = 0; i < out_.size(); i += part_) render(std::span(out_).subspan(i, part_));
  }

 private:
  std::vector<float> out_;
  std::size_t part_;
  int voices_;
  double shots_per_pull_;
  double shots_due_ = 0;
  int shots_ = 0;
};

class SoriPlayer : public Player {
 public:
  explicit SoriPlayer(const Workload& scene);
  void pull() override;
  /// Starts one of the scene's voices.
  Voice play(int voice, Bus bus = {});

  Engine engine;
  std::vector<Sound> sounds;
  std::vector<Voice> voices;

 private:
  std::vector<std::pair<int, PlayOptions>> plays_;
};

/// Keeps Sori's kernels to AVX2, or lets them use the widest instruction set again. Returns the name of the one in use.
std::string limit_to_avx2(bool limit);

}  // namespace sori::bench
