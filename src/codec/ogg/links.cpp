#include "codec/ogg/links.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "codec/format_decoder.hpp"
#include "codec/limits.hpp"
#include "codec/ogg/page.hpp"

namespace sori::codec {
namespace {

/// Opus's 120 ms; a Vorbis packet holds at most 4096.
constexpr std::int64_t kMaxPacketFrames = 5760;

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
  for (auto page = next_ogg_page(source); page; page = next_ogg_page(source, *page)) {
    const std::uint64_t at = page->begin;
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
      if (magic.starts_with("\177FLAC")) other_codec = "FLAC among other streams";
      if (magic.starts_with("Speex")) other_codec = "Speex";
    } else {
      among_first_pages = false;
    }
    if (!walks.empty() && page->serial == walks.back().previous.serial) walks.back().add(*page);
  }
  if (walks.empty() && !other_codec.empty()) {
    return fail(fmt::format("it is {} inside Ogg, which Sori does not read", other_codec));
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
