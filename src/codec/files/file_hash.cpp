#include "codec/files/file_hash.hpp"

#include <algorithm>
#include <vector>

namespace sori {

Result<std::uint64_t> hash_of(Reader& file) {
  constexpr std::uint64_t kPieceWords = 8192;
  std::vector<std::uint64_t> words(std::min(kPieceWords, file.size() / 8 + 1));
  std::uint64_t hash = file.size();
  for (std::uint64_t offset = 0; offset < file.size(); offset += 8 * words.size()) {
    std::ranges::fill(words, 0);
    const auto count = file.read(offset, std::as_writable_bytes(std::span(words)));
    if (!count) return fail(count.error());
    for (const std::uint64_t word : words) {
      hash = (hash ^ word) * 0x9E37'79B9'7F4A'7C15;
      // A product carries a change only upwards, so without this two flipped signs would cancel.
      hash ^= hash >> 32;
    }
  }
  return hash;
}

}  // namespace sori
