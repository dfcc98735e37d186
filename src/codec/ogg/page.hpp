#pragma once

#include <cstdint>
#include <optional>

#include "codec/source.hpp"

namespace sori::codec {

/// What the header of an Ogg page says, and where the page is.
struct OggPage {
  bool first = false;
  bool last = false;
  std::int64_t granule = 0;
  std::uint32_t serial = 0;
  std::uint32_t sequence = 0;
  int packets = 0;
  std::uint64_t begin = 0;
  std::uint64_t body = 0;
  std::uint64_t end = 0;
};

/// The whole page that follows `previous`, or the file's first. Whatever is not a page is skipped.
std::optional<OggPage> next_ogg_page(Source& source, const OggPage& previous = {});

}  // namespace sori::codec
