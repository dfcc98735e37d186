#include "codec/block_decoder.hpp"

#include <algorithm>
#include <cstring>

#include "codec/samples.hpp"

namespace sori::codec {

std::size_t BlockDecoder::decode(void* out, std::size_t frames) {
  const std::size_t size = bytes_per_frame(info);
  std::size_t done = 0;
  while (done < frames) {
    if (block_.frames == 0 || block_.end() <= position_) {
      const std::optional<Block> next = next_block();
      block_ = next.value_or(Block{});
      if (!next) break;
      continue;
    }
    const bool in_gap = position_ < block_.start;
    const std::size_t count =
        std::min<std::uint64_t>(frames - done, (in_gap ? block_.start : block_.end()) - position_);
    std::byte* to = static_cast<std::byte*>(out) + done * size;
    if (in_gap) {
      std::memset(to, 0, count * size);
      met_damage = true;
    } else {
      std::memcpy(to, static_cast<const std::byte*>(block_.samples) + (position_ - block_.start) * size, count * size);
    }
    done += count;
    position_ += static_cast<Frame>(count);
  }
  return done;
}

void BlockDecoder::seek(Frame frame) {
  position_ = frame;
  // A very short loop stays inside one block, and costs nothing.
  if (frame >= block_.start && frame < block_.end()) return;
  block_ = {};
  go_before(frame);
}

Frame BlockDecoder::measure() {
  Frame end = 0;
  while (const auto block = next_block()) end = std::max(end, block->end());
  go_before(0);
  return end;
}

}  // namespace sori::codec
