#pragma once

#include <cstddef>
#include <span>

namespace sori {

/// The output's own gain, after the mix: it ramps between silence and full level, where it changes no bit.
class Fader {
 public:
  Fader(int rate, bool open) : length_(rate / 50), level_(open ? length_ : 0) {}

  void apply(std::span<float> out, int channels, bool open);
  std::size_t frames_to_silence() const { return level_; }

 private:
  int length_;
  int level_;
};

}  // namespace sori
