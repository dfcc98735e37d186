#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "codec/bytes.hpp"
#include "codec/source.hpp"

namespace sori::codec {

/// A chunk of a RIFF or IFF file.
struct Chunk {
  std::string id;
  /// Of its body.
  std::uint64_t offset = 0;
  /// As its header says, which may be more than the file holds.
  std::uint64_t size = 0;

  /// Empty if it is too large to be tags.
  std::string body(Source& source) const;
};

/// Whether these four bytes could name a chunk.
bool is_chunk_id(std::string_view id);

/// The chunks after the file's 12-byte header, up to its end or to anything that is not a chunk.
std::vector<Chunk> list_chunks(Source& source, Endian endian);

/// The first with this id, or null.
const Chunk* find_chunk(const std::vector<Chunk>& chunks, std::string_view id);

}  // namespace sori::codec
