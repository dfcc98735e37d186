#include "codec/chunks.hpp"

#include <algorithm>

#include "codec/limits.hpp"

namespace sori::codec {

std::string Chunk::body(Source& source) const { return size > kMaxTagBytes ? "" : source.bytes_at(offset, size); }

bool is_chunk_id(std::string_view id) {
  return id.size() == 4 && id[0] != ' ' &&
         std::ranges::all_of(id, [](char letter) { return letter >= ' ' && letter <= '~'; });
}

std::vector<Chunk> list_chunks(Source& source, Endian endian) {
  std::vector<Chunk> chunks;
  std::uint64_t rf64_data_size = 0;
  // The size in the file's header is too often wrong to be of use.
  for (std::uint64_t at = 12; chunks.size() < kMaxChunks;) {
    const std::string header = source.bytes_at(at, 8);
    Fields fields(header, endian);
    Chunk chunk{std::string(fields.take(4)), at + 8, fields.u32()};
    if (header.size() < 8 || !is_chunk_id(chunk.id)) break;
    if (chunk.id == "ds64") rf64_data_size = Fields(source.bytes_at(chunk.offset + 8, 8), endian).u64();
    if (chunk.id == "data" && chunk.size == 0xFFFF'FFFF && rf64_data_size != 0) chunk.size = rf64_data_size;
    at = chunk.offset + std::min(chunk.size, source.size());
    // An odd chunk should be followed by a byte of padding, which some writers leave out.
    if (chunk.size % 2 == 1) {
      const std::string next = source.bytes_at(at, 8);
      Fields unpadded(next, endian);
      const std::string_view id = unpadded.take(4);
      if (id != "data" && (!is_chunk_id(id) || at + 8 + unpadded.u32() > source.size())) ++at;
    }
    chunks.push_back(std::move(chunk));
  }
  return chunks;
}

const Chunk* find_chunk(const std::vector<Chunk>& chunks, std::string_view id) {
  const auto found = std::ranges::find(chunks, id, &Chunk::id);
  return found == chunks.end() ? nullptr : &*found;
}

}  // namespace sori::codec
