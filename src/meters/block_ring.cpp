#include "meters/block_ring.hpp"

#include "dsp/convert.hpp"

namespace sori {

BlockRing::BlockRing(std::size_t blocks, int channels)
    : entries_(blocks), samples_((blocks * channels + kMaxChannels) * kBlockFrames) {}

bool BlockRing::push(const Block* block, int channels, Frame start) {
  const std::uint64_t index = pushed_.load(std::memory_order_relaxed);
  if (index - popped_.load(std::memory_order_acquire) == entries_.size()) return false;
  if (block != nullptr) {
    const std::size_t count = channels * kBlockFrames;
    // A block lies in one piece, so one that would wrap starts again from the top.
    const std::size_t offset = filled_ % samples_.size();
    const bool wraps = offset + count > samples_.size();
    const std::uint64_t end = filled_ + (wraps ? samples_.size() - offset : 0) + count;
    if (end - freed_.load(std::memory_order_acquire) > samples_.size()) return false;
    interleave(block->data(), channels, 0, kBlockFrames, &samples_[wraps ? 0 : offset]);
    filled_ = end;
  }
  entries_[index % entries_.size()] = {start, filled_, channels, block == nullptr};
  pushed_.store(index + 1, std::memory_order_release);
  return true;
}

BlockRing::Piece BlockRing::front() const {
  static constexpr std::array<float, kMaxChannels * kBlockFrames> kNoSound{};
  const std::uint64_t index = popped_.load(std::memory_order_relaxed);
  if (index == pushed_.load(std::memory_order_acquire)) return {};
  const Entry& entry = entries_[index % entries_.size()];
  const std::size_t count = entry.channels * kBlockFrames;
  const float* const samples = entry.silent ? kNoSound.data() : &samples_[(entry.end - count) % samples_.size()];
  return {{samples, count}, entry.channels, entry.frame};
}

void BlockRing::pop() {
  const std::uint64_t index = popped_.load(std::memory_order_relaxed);
  freed_.store(entries_[index % entries_.size()].end, std::memory_order_release);
  popped_.store(index + 1, std::memory_order_release);
}

}  // namespace sori
