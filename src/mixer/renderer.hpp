#pragma once

#include <cstdint>
#include <span>

#include "effects/limiter.hpp"
#include "mixer/mixer.hpp"

namespace sori {

/// Limits the mixer's blocks and cuts them to whatever size is pulled. It keeps the mixer a block ahead for the
/// limiter, so the nth frame out is engine frame n.
class Renderer {
 public:
  Renderer(Mixer& mixer, int rate) : mixer_(mixer), limiter_(rate) {}

  /// Audio thread.
  void pull(std::span<float> out, int channels);

  // Any thread.

  /// How many frames have been pulled.
  Frame delivered() const { return static_cast<Frame>(delivered_.get()); }
  /// How many commands had taken effect by then. Read this first.
  std::uint64_t applied() const { return applied_.get(); }

 private:
  void next_block();

  Mixer& mixer_;
  Limiter limiter_;
  Block* block_ = nullptr;
  int used_ = kBlockFrames;
  int channels_ = 2;
  std::uint64_t taken_by_block_ = 0;
  Counter delivered_;
  Counter applied_;
};

}  // namespace sori
