#pragma once

#include <array>

#include "dsp/mix.hpp"
#include "mixer/speaker_map.hpp"

namespace sori {

/// Gathers rows on their way to the output, so that the mixing kernel can take many at once.
class RowBatch {
 public:
  void begin(Row* out, int outputs) {
    out_ = out;
    outputs_ = outputs;
  }

  /// Where to write a voice's channels. add() must follow.
  Row* rows(int channels) {
    if (count_ + channels > kRows) flush();
    return &rows_[count_];
  }

  /// `slopes` is null for steady gains.
  void add(int channels, const ChannelGains* gains, const ChannelGains* slopes) {
    for (int c = 0; c < channels; ++c) gains_[count_ + c] = gains[c];
    if (slopes != nullptr) {
      for (int c = 0; c < channels; ++c) slopes_[count_ + c] = slopes[c];
      sloped_ = true;
    }
    count_ += channels;
  }

  void flush() {
    if (count_ == 0) return;
    const float* slopes = sloped_ ? slopes_.front().data() : nullptr;
    mix({rows_.data(), count_, gains_.front().data(), slopes, kMaxChannels}, out_, outputs_);
    if (sloped_) slopes_ = {};
    sloped_ = false;
    count_ = 0;
  }

 private:
  static constexpr int kRows = 16;

  std::array<Row, kRows> rows_{};
  std::array<ChannelGains, kRows> gains_{};
  std::array<ChannelGains, kRows> slopes_{};
  int count_ = 0;
  bool sloped_ = false;
  Row* out_ = nullptr;
  int outputs_ = 0;
};

}  // namespace sori
