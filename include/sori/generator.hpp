#pragma once

#include <cstddef>
#include <span>

#include "sori/export.h"
#include "sori/sound.hpp"

namespace sori {

/// Audio that a game computes on demand, such as a synthesised engine or wind. Engine::play gives it a voice, with
/// volume, pitch, position and all else that a voice has, apart from loops and seeks.
class SORI_API Generator {
 public:
  virtual ~Generator() = default;

  /// The rate and channels of what it makes. Asked once, by Engine::play.
  virtual PcmFormat format() const = 0;

  /// Fills `samples` with the next interleaved frames, and returns how many frames it wrote. Fewer than there is room
  /// for ends the voice. A sample that is not finite plays as silence.
  /// On the audio thread, a few milliseconds before the frames are mixed: do not lock, allocate, free or do I/O.
  virtual std::size_t generate(std::span<float> samples) = 0;
};

}  // namespace sori
