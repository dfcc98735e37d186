#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "sori/engine.hpp"

namespace sori::bench {

inline constexpr int kRate = 48'000;
inline constexpr int kPullFrames = 256;

/// Looping voices over 64 two-second mono 16-bit noise clips, the same for every engine.
struct Workload {
  int voices = 256;
  int clip_rate = kRate;
  float lowest_pitch = 1;
  float highest_pitch = 1;
  /// 0 is all of them.
  int heard = 0;
  /// Each voice has a position and a low-pass.
  bool placed = false;

  struct Part {
    int clip;
    float volume;
    float pitch;
    float pan;
    double from_seconds;
    float low_pass;
  };

  std::vector<std::vector<std::int16_t>> clips() const;
  std::vector<Part> parts() const;
};

/// An engine that is playing a scene.
class Player {
 public:
  virtual ~Player() = default;

  /// Thread CPU time in nanoseconds per output frame, over this many pulls.
  double time(int pulls);
  /// The RMS level of the output, as a check that nothing was culled.
  double level();
  /// Does what a game would between two pulls, and pulls.
  virtual void pull() = 0;

 protected:
  std::vector<float> out_ = std::vector<float>(2 * kPullFrames);
};

class SoriPlayer : public Player {
 public:
  explicit SoriPlayer(const Workload& scene);
  void pull() override { engine.render(out_); }

  Engine engine;
  std::vector<Sound> sounds;
  std::vector<Voice> voices;
};

/// Keeps Sori's kernels to AVX2, or lets them use the widest instruction set again. Returns the name of the one in use.
std::string limit_to_avx2(bool limit);

}  // namespace sori::bench
