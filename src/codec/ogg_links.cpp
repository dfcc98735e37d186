#include "codec/ogg_links.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "codec/bytes.hpp"
#include "codec/format_decoder.hpp"
#include "codec/limits.hpp"

namespace sori::codec {
namespace {

constexpr std::string_view kCapture{"OggS\0", 5};
constexpr std::size_t kPageHeaderBytes = 27;
/// Opus's 120 ms; a Vorbis packet holds at most 4096.
constexpr std::int64_t kMaxPacketFrames = 5760;

struct OggPage {
  bool first = false;
  bool last = false;
  std::int64_t granule = 0;
  std::uint32_t serial = 0;
  std::uint32_t sequence = 0;
  int packets = 0;
  std::uint64_t body = 0;
  std::uint64_t end = 0;
};

std::optional<OggPage> page_at(Source& source, std::uint64_t offset) {
  const std::string header = source.bytes_at(offset, kPageHeaderBytes + 255);
  Fields fields(header, Endian::kLittle);
  if (header.size() < kPageHeaderBytes || fields.take(kCapture.size()) != kCapture) return std::nullopt;
  const std::uint32_t flags = fields.u8();
  OggPage page{(flags & 2) != 0, (flags & 4) != 0, static_cast<std::int64_t>(fields.u64()), fields.u32(), fields.u32()};
  fields.take(4);
  const std::uint32_t segments = fields.u8();
  page.end = page.body = offset + kPageHeaderBytes + segments;
  for (const char lacing : fields.take(segments)) {
    page.end += static_cast<unsigned char>(lacing);
    page.packets += lacing != '\xFF' ? 1 : 0;
  }
  if (page.end > source.size()) return std::nullopt;
  return page;
}

/// Follows the pages of one link's audio stream.
struct LinkWalk {
  FileSurvey::Link link;
  OggPage previous;
  std::int64_t granule = 0;
  std::uint64_t header_bytes = 0;
  int packets = 0;
  bool lost_pages = false;

  void add(const OggPage& page) {
    const bool follows = page.first || page.sequence == previous.sequence + 1;
    lost_pages |= !follows;
    if (packets < (link.is_opus ? 2 : 3)) header_bytes += page.end - page.body;
    packets = std::min(packets + page.packets, 3);
    if (page.granule > 0) {
      // The first audio page may start anywhere in time, as in a recording of a broadcast.
      link.overstated = follows && granule > 0 && page.granule - granule > page.packets * kMaxPacketFrames;
      granule = page.granule;
    }
    link.end = page.end;
    previous = page;
  }
};

}  // namespace

Result<std::vector<FileSurvey::Link>> find_ogg_links(Source& source, std::vector<std::string>& warnings) {
  std::vector<LinkWalk> walks;
  std::string other_codec;
  bool among_first_pages = false;
  for (std::uint64_t at = 0, searched = 0; at < source.size();) {
    const std::optional<OggPage> page = page_at(source, at);
    if (!page) {
      // The last page may have been cut, with the next link starting inside what it claimed.
      at = searched = source.find(kCapture, searched + 1);
      continue;
    }
    if (page->first) {
      const std::string magic = source.bytes_at(page->body, 8);
      const bool is_opus = magic == "OpusHead";
      // Streams that start together play together, and the first audio among them is the one to hear.
      if ((is_opus || magic.starts_with("\x01vorbis")) && !among_first_pages) {
        if (walks.size() == kMaxOggLinks) return fail(fmt::format("it chains more than {} streams", kMaxOggLinks));
        if (!walks.empty()) walks.back().link.end = std::min(walks.back().link.end, at);
        walks.push_back({{at, at, is_opus}, *page});
        among_first_pages = true;
      }
      if (magic.starts_with("\177FLAC")) other_codec = "FLAC";
      if (magic.starts_with("Speex")) other_codec = "Speex";
    } else {
      among_first_pages = false;
    }
    if (!walks.empty() && page->serial == walks.back().previous.serial) walks.back().add(*page);
    searched = at;
    at = page->end;
  }
  if (walks.empty() && !other_codec.empty()) {
    return fail(fmt::format("it is {} inside Ogg, where Sori reads only Vorbis and Opus", other_codec));
  }
  if (walks.empty()) return fail("it has no audio: no Vorbis or Opus stream starts in this Ogg file");

  std::vector<FileSurvey::Link> links;
  for (LinkWalk& walk : walks) {
    if (walk.header_bytes > kMaxOggHeaderBytes) {
      return fail(fmt::format("its headers and tags are over the limit of {} MB", kMaxOggHeaderBytes >> 20));
    }
    if (walk.granule == 0) continue;
    walk.link.begin += source.origin();
    walk.link.end += source.origin();
    links.push_back(walk.link);
  }
  const bool cut = std::ranges::any_of(walks, [](const LinkWalk& walk) { return !walk.previous.last; });
  if (links.empty()) return fail(cut ? "it has no audio: it is cut short before any starts" : "it has no audio");
  if (cut) warnings.emplace_back(kCutShort);
  if (std::ranges::any_of(walks, &LinkWalk::lost_pages)) {
    warnings.emplace_back(kDamaged);
  }
  return links;
}

}  // namespace sori::codec
