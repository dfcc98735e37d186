#pragma once

#include <span>

namespace sori {

/// What an output plays: the finished, limited mix at the engine's rate.
class MixSource {
 public:
  virtual ~MixSource() = default;

  /// Fills `out` with the next interleaved frames, for a device with 1 to 8 `channels`. The nth frame ever pulled is
  /// engine frame n: the limiter's look-ahead is already taken out. It never locks or allocates. One thread at a time.
  virtual void pull(std::span<float> out, int channels) = 0;
};

}  // namespace sori
