#include "effects/convolver.hpp"

#include <algorithm>
#include <cmath>

namespace sori::fx {
namespace {

// A block's work is 2 * period / kBlockFrames partitions of the head, and length / period of the tail.
int period_for(std::size_t length) {
  int period = 4 * kBlockFrames;
  while (static_cast<std::size_t>(period) * period < 32 * length) period *= 2;
  return period;
}

// The time that a transform takes per frame of the period, in units of the time to multiply a tile of one partition.
constexpr double kTransformCost = 0.4;

int length_of(std::span<const std::vector<float>> responses) { return static_cast<int>(responses[0].size()); }

}  // namespace

Convolver::Convolver(std::span<const std::vector<float>> responses, int max_channels)
    : period_(period_for(responses[0].size())),
      head_(kBlockFrames, responses, 0, std::min(length_of(responses), 2 * period_), max_channels),
      channels_(max_channels) {
  if (length_of(responses) <= 2 * period_) return;
  tail_.emplace(period_, responses, 2 * period_, length_of(responses), max_channels);
  for (Channel& channel : channels_) {
    channel.gathering = channel.finished = channel.playing = std::vector<float>(period_);
    channel.tail_window.resize(2 * period_);
  }
}

void Convolver::restart(std::span<const int> response_of_channel) {
  channel_count_ = static_cast<int>(response_of_channel.size());
  for (int c = 0; c < channel_count_; ++c) {
    Channel& channel = channels_[c];
    channel.response = response_of_channel[c];
    channel.head_window = {};
    std::ranges::fill(channel.tail_window, 0.0F);
    std::ranges::fill(channel.playing, 0.0F);
  }
  head_.clear();
  if (tail_) tail_->clear();
  frame_ = step_ = 0;
  spent_ = 0;
}

void Convolver::process(const float* in, Block& out) {
  for (int c = 0; c < channel_count_; ++c, in += kBlockFrames) {
    Channel& channel = channels_[c];
    std::copy_n(&channel.head_window[kBlockFrames], kBlockFrames, channel.head_window.begin());
    std::copy_n(in, kBlockFrames, &channel.head_window[kBlockFrames]);
    head_.analyse(c, channel.head_window.data());
    for (int tile = 0; tile < head_.tiles(); ++tile) head_.multiply(c, channel.response, tile);
    std::copy_n(head_.synthesise(), kBlockFrames, out[c].begin());
    if (!tail_) continue;
    std::copy_n(in, kBlockFrames, &channel.gathering[frame_]);
    for (int i = 0; i < kBlockFrames; ++i) out[c][i] += channel.playing[frame_ + i];
  }
  if (!tail_) return;
  frame_ += kBlockFrames;
  work_on_tail();
  if (frame_ == period_) start_period();
}

// Takes steps until the share of the work that is done matches the share of the period that has gone.
void Convolver::work_on_tail() {
  const int steps_per_channel = tail_->tiles() + 2;
  const double transform_cost = kTransformCost * period_;
  const double total = channel_count_ * (2 * transform_cost + tail_->tiles() * tail_->partitions());
  const double due = total * frame_ / period_;
  for (; step_ < channel_count_ * steps_per_channel; ++step_) {
    const int c = step_ / steps_per_channel;
    const int tile = step_ % steps_per_channel - 1;
    const double cost = tile < 0 || tile == tail_->tiles() ? transform_cost : tail_->partitions();
    if (spent_ + cost / 2 > due) return;
    spent_ += cost;
    if (tile < 0) {
      tail_->analyse(c, channels_[c].tail_window.data());
    } else if (tile < tail_->tiles()) {
      tail_->multiply(c, channels_[c].response, tile);
    } else {
      std::copy_n(tail_->synthesise(), period_, channels_[c].finished.begin());
    }
  }
}

void Convolver::start_period() {
  for (Channel& channel : std::span(channels_).first(channel_count_)) {
    std::copy_n(&channel.tail_window[period_], period_, channel.tail_window.begin());
    std::ranges::copy(channel.gathering, &channel.tail_window[period_]);
    channel.playing.swap(channel.finished);
  }
  frame_ = step_ = 0;
  spent_ = 0;
}

}  // namespace sori::fx
