#include "codec/formats/vorbis_codebooks.hpp"

#include <ogg/ogg.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "codec/limits.hpp"

namespace sori::codec {
namespace {

/// Steps over the codebooks as section 3.2.1 of the Vorbis I specification lays them out. A damaged packet passes, for
/// libvorbis to refuse at the same place.
bool is_modest_setup(const ogg_packet& setup) {
  oggpack_buffer bits;
  oggpack_readinit(&bits, setup.packet, static_cast<int>(setup.bytes));
  oggpack_adv(&bits, 7 * 8);
  std::uint64_t values = 0;
  for (long books = oggpack_read(&bits, 8) + 1; books > 0; --books) {
    if (oggpack_read(&bits, 24) != 0x564342) return true;
    const long dimensions = std::max(oggpack_read(&bits, 16), 1L);
    const long entries = oggpack_read(&bits, 24);
    if (entries < 0) return true;
    values += static_cast<std::uint64_t>(entries) * dimensions;
    if (values > kMaxCodebookValues) return false;

    if (oggpack_read(&bits, 1) == 1) {
      oggpack_adv(&bits, 5);
      for (long left = entries, run = 0; left > 0 && run >= 0; left -= run) {
        run = oggpack_read(&bits, static_cast<int>(std::bit_width(static_cast<unsigned long>(left))));
      }
    } else if (oggpack_read(&bits, 1) == 1) {
      for (long entry = 0; entry < entries; ++entry) {
        if (oggpack_read(&bits, 1) == 1) oggpack_adv(&bits, 5);
      }
    } else {
      oggpack_adv(&bits, static_cast<int>(5 * entries));
    }

    const long lookup = oggpack_read(&bits, 4);
    if (lookup != 1 && lookup != 2) continue;
    oggpack_adv(&bits, 64);
    const long value_bits = oggpack_read(&bits, 4) + 1;
    const auto root =
        static_cast<long>(std::pow(static_cast<double>(entries) + 0.5, 1 / static_cast<double>(dimensions)));
    oggpack_adv(&bits, static_cast<int>(1 + value_bits * (lookup == 1 ? root : entries * dimensions)));
  }
  return true;
}

}  // namespace

bool has_modest_codebooks(Source& source) {
  constexpr long kPiece = 4096;
  ogg_sync_state sync{};
  ogg_stream_state stream{};
  bool started = false;
  bool modest = true;
  source.seek(0);
  for (int packets = 0; packets < 3;) {
    ogg_page page;
    if (const int status = ogg_sync_pageout(&sync, &page); status <= 0) {
      if (status < 0) continue;
      const std::size_t bytes = source.read(ogg_sync_buffer(&sync, kPiece), kPiece);
      if (bytes == 0) break;
      ogg_sync_wrote(&sync, static_cast<long>(bytes));
      continue;
    }
    if (!started) started = ogg_stream_init(&stream, ogg_page_serialno(&page)) == 0;
    ogg_stream_pagein(&stream, &page);
    for (ogg_packet packet; packets < 3 && ogg_stream_packetout(&stream, &packet) == 1; ++packets) {
      if (packet.bytes > 0 && packet.packet[0] == 5) modest = modest && is_modest_setup(packet);
    }
  }
  ogg_stream_clear(&stream);
  ogg_sync_clear(&sync);
  return modest;
}

}  // namespace sori::codec
