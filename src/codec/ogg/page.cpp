#include "codec/ogg/page.hpp"

#include "codec/bytes.hpp"

namespace sori::codec {
namespace {

constexpr std::string_view kCapture{"OggS\0", 5};
constexpr std::size_t kPageHeaderBytes = 27;

std::optional<OggPage> page_at(Source& source, std::uint64_t offset) {
  const std::string header = source.bytes_at(offset, kPageHeaderBytes + 255);
  Fields fields(header, Endian::kLittle);
  if (header.size() < kPageHeaderBytes || fields.take(kCapture.size()) != kCapture) return std::nullopt;
  const std::uint32_t flags = fields.u8();
  OggPage page{(flags & 2) != 0, (flags & 4) != 0, static_cast<std::int64_t>(fields.u64()), fields.u32(), fields.u32()};
  fields.take(4);
  page.begin = offset;
  const std::uint32_t segments = fields.u8();
  page.end = page.body = offset + kPageHeaderBytes + segments;
  for (const char lacing : fields.take(segments)) {
    page.end += static_cast<unsigned char>(lacing);
    page.packets += lacing != '\xFF' ? 1 : 0;
  }
  if (page.end > source.size()) return std::nullopt;
  return page;
}

}  // namespace

std::optional<OggPage> next_ogg_page(Source& source, const OggPage& previous) {
  for (std::uint64_t at = previous.end, searched = previous.begin; at < source.size();) {
    if (const std::optional<OggPage> page = page_at(source, at)) return page;
    // The previous page may have been cut, with the next link starting inside what it claimed.
    at = searched = source.find(kCapture, searched + 1);
  }
  return std::nullopt;
}

}  // namespace sori::codec
