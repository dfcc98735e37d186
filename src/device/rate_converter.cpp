#include "device/rate_converter.hpp"

#include <algorithm>
#include <cmath>

#include "dsp/resample.hpp"

namespace sori {
namespace {

/// 96 taps of the lower rate at beta 10 fall by 100 dB over 0.067 of that rate, which ends just short of its half.
SincTable device_sinc_table(double step) {
  const double stretch = std::max(1.0, step);
  const int taps = static_cast<int>(std::ceil(96 * stretch / SincTable::kTapMultiple)) * SincTable::kTapMultiple;
  return {taps, stretch > 2 ? 7 : 8, 0.465 / stretch, 10};
}

double as_frames(std::uint64_t fixed) { return static_cast<double>(fixed) / kOneFrame; }

}  // namespace

RateConverter::RateConverter(int engine_rate, int device_rate, int channels)
    : device_rate_(device_rate),
      channels_(channels),
      step_((engine_rate * kOneFrame + device_rate / 2) / device_rate),
      table_(device_sinc_table(as_frames(step_))),
      limiter_(device_rate) {
  const std::size_t most_frames = table_.taps() + step_ * kBlockFrames / kOneFrame + 2;
  pulled_.resize(most_frames * channels);
  rows_.assign(channels, std::vector<float>(most_frames));
  reset();
}

void RateConverter::reset() {
  for (std::vector<float>& row : rows_) std::ranges::fill(row, 0.0F);
  filled_ = table_.history();
  position_ = 0;
  limiter_ = Limiter(device_rate_);
  ready_ = nullptr;
  ready_frames_ = 0;
}

double RateConverter::read_ahead() const {
  const int converted = ready_ ? kBlockFrames + ready_frames_ : 0;
  return filled_ - table_.history() - as_frames(position_) + converted * as_frames(step_);
}

void RateConverter::render(MixSource& source, std::span<float> out) {
  for (; !out.empty(); out = out.subspan(channels_), --ready_frames_) {
    if (!ready_) convert_block(source);
    if (ready_frames_ == 0) {
      convert_block(source);
      ready_frames_ = kBlockFrames;
    }
    for (int channel = 0; channel < channels_; ++channel) {
      out[channel] = (*ready_)[channel][kBlockFrames - ready_frames_];
    }
  }
}

void RateConverter::convert_block(MixSource& source) {
  const Sweep sweep{position_, step_};
  const int needed = static_cast<int>(sweep.position_after(kBlockFrames - 1) / kOneFrame) + table_.taps();
  const int missing = needed - filled_;
  source.pull(std::span(pulled_).first(missing * channels_), channels_);

  const auto used = static_cast<int>(sweep.position_after(kBlockFrames) / kOneFrame);
  for (int channel = 0; channel < channels_; ++channel) {
    float* row = rows_[channel].data();
    for (int i = 0; i < missing; ++i) row[filled_ + i] = pulled_[i * channels_ + channel];
    resample(row, sweep, table_, limiter_.input()[channel].data(), kBlockFrames);
    std::copy(row + used, row + needed, row);
  }
  filled_ = needed - used;
  position_ = sweep.position_after(kBlockFrames) % kOneFrame;
  ready_ = &limiter_.process(channels_);
}

}  // namespace sori
