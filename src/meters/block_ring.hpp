#pragma once

#include <atomic>
#include <cstdint>
#include <span>
#include <vector>

#include "base/block.hpp"

namespace sori {

/// Carries blocks from the audio thread to one reader, interleaved. A silent block takes no samples.
class BlockRing {
 public:
  struct Piece {
    std::span<const float> samples;
    int channels = 0;
    Frame frame = 0;
  };

  /// With room for this many blocks of this many channels, and fewer of more.
  BlockRing(std::size_t blocks, int channels);

  /// Audio thread. Null is silence. False if there was no room.
  bool push(const Block* block, int channels, Frame start);

  /// The oldest block, which stays valid until pop(). It has no channels if there is none.
  Piece front() const;
  void pop();

 private:
  struct Entry {
    Frame frame;
    /// Where its samples end, counting from the first ever pushed.
    std::uint64_t end;
    int channels;
    bool silent;
  };

  std::vector<Entry> entries_;
  std::vector<float> samples_;
  std::uint64_t filled_ = 0;
  std::atomic<std::uint64_t> pushed_{0};
  alignas(64) std::atomic<std::uint64_t> popped_{0};
  std::atomic<std::uint64_t> freed_{0};
};

}  // namespace sori
