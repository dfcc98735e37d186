#include "meters/probe.hpp"

#include <algorithm>

namespace sori {
namespace {

// Offline, only the blocks between the mixer and the output ever wait.
constexpr std::size_t kSpareBlocks = 4;

}  // namespace

Probe::Probe(const ProbeSetup& setup, Reach reach, Seconds buffer)
    : ring_(kSpareBlocks + (setup.offline ? 0 : static_cast<std::size_t>(buffer.count() * setup.rate / kBlockFrames)),
            setup.most_channels),
      clock_(setup.clock),
      reach_(reach),
      offline_(setup.offline) {}

void Probe::offer(const Block* block, int channels, Frame start) {
  if (!ring_.push(block, channels, start)) overflowed_.store(true, std::memory_order_relaxed);
  if (!offline_) return;
  const std::scoped_lock lock(mutex_);
  // The mixer is at most a block ahead of the one that is being rendered, so all before that one has been.
  drain(reach_ == Reach::kMixed ? kNever : start - kBlockFrames);
}

void Probe::drain(Frame until) {
  if (clock_ == nullptr) return;
  drained_to_ = until;
  for (BlockRing::Piece block = ring_.front(); block.channels != 0; block = ring_.front()) {
    const Frame first = std::max(block.frame, taken_until_);
    const Frame end = std::min(block.frame + kBlockFrames, until);
    if (first >= end) return;
    const auto samples = block.samples.subspan((first - block.frame) * block.channels, (end - first) * block.channels);
    hear({samples, block.channels, first});
    taken_until_ = end;
    if (end < block.frame + kBlockFrames) return;
    ring_.pop();
  }
}

void Probe::drain_to_reach() {
  if (clock_ == nullptr) return;
  // A fixed end, so that a slow listener cannot be kept here for ever by a mixer that keeps ahead of it.
  const Frame rendered = clock_->rendered();
  drain(reach_ == Reach::kHeard      ? clock_->heard()
        : reach_ == Reach::kRendered ? rendered
                                     : rendered + 2 * kBlockFrames);
}

std::unique_lock<std::mutex> Probe::catch_up() {
  std::unique_lock lock(mutex_);
  drain_to_reach();
  return lock;
}

void Probe::close() {
  const auto lock = catch_up();
  if (clock_ == nullptr) return;
  finish();
  clock_ = nullptr;
  closed_.store(true, std::memory_order_release);
}

void Probe::complain(std::string message) {
  complaint_ = std::move(message);
  has_complaint_ = true;
}

std::optional<std::string> Probe::take_complaint() {
  if (has_complaint_ && has_complaint_.exchange(false)) return complaint_;
  if (overflowed_ && !told_of_overflow_.exchange(true)) return "it fell behind the mix, and has missed some of it";
  return std::nullopt;
}

}  // namespace sori
