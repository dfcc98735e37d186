#pragma once

#include "codec/chunks.hpp"
#include "codec/tags/comments.hpp"

namespace sori::codec {

/// Adds the TXXX and comment frames of the ID3v2 tags at `offset` to `comments`, and returns where the tags end.
std::uint64_t read_id3(Source& source, std::uint64_t offset, Comments& comments);

/// The same for the tag that a WAV or AIFF file may have in a chunk.
Comments read_id3_chunk(Source& source, const std::vector<Chunk>& chunks);

}  // namespace sori::codec
