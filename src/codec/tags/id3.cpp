#include "codec/tags/id3.hpp"

#include "codec/limits.hpp"

namespace sori::codec {
namespace {

constexpr std::size_t kId3HeaderBytes = 10;
/// More than a loop tag needs in any encoding.
constexpr std::size_t kMaxTextFrameBytes = 512;

std::uint32_t from_sync_safe(std::uint32_t size) {
  return (size & 0x7F) | (size >> 1 & 0x3F80) | (size >> 2 & 0x1F'C000) | (size >> 3 & 0xFE0'0000);
}

/// Takes out the zero that follows each 0xFF in an unsynchronised tag.
std::string resynchronised(std::string_view bytes) {
  std::string result;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    if (bytes[i] != '\0' || i == 0 || bytes[i - 1] != '\xFF') result += bytes[i];
  }
  return result;
}

/// Loop tags are ASCII, so of UTF-16 in either byte order it is enough to keep each unit's one byte that is not zero.
std::string ascii_of_utf16(std::string_view bytes) {
  std::string text;
  for (Fields units(bytes, Endian::kLittle); units.left() >= 2;) {
    const std::uint32_t unit = units.u16();
    if (unit != 0xFEFF && unit != 0xFFFE) text += static_cast<char>((unit & 0xFF) | unit >> 8);
  }
  return text;
}

void add_text_frame(std::string_view id, Fields body, Comments& comments) {
  const std::uint32_t encoding = body.u8();
  if (id.starts_with("COM")) body.take(3);
  const std::string_view bytes = body.take(body.left());
  const std::string text = encoding == 1 || encoding == 2 ? ascii_of_utf16(bytes) : std::string(bytes);
  const std::size_t end_of_name = text.find('\0');
  if (end_of_name == std::string::npos) return;
  std::string comment = text.substr(0, end_of_name);
  if (comment.empty()) comment = "COMMENT";
  comments.add(comment + '=' + text.substr(end_of_name + 1));
}

/// `tag` shows the bytes after the tag's header, from `at` to `end`.
void read_id3_frames(Source& tag, std::uint64_t at, std::uint64_t end, std::uint32_t version, std::uint32_t tag_flags,
                     Comments& comments) {
  if ((tag_flags & 0x40) != 0) {
    const std::uint32_t extended = Fields(tag.bytes_at(at, 4), Endian::kBig).u32();
    at += version == 4 ? from_sync_safe(extended) : std::uint64_t{extended} + 4;
  }
  const std::size_t field = version == 2 ? 3 : 4;
  const std::size_t header_bytes = version == 2 ? 6 : 10;
  for (std::size_t frames = 0; at + header_bytes <= end && frames < kMaxChunks; ++frames) {
    const std::string header = tag.bytes_at(at, header_bytes);
    Fields fields(header, Endian::kBig);
    const std::string_view id = fields.take(field);
    if (id.empty() || id[0] == '\0') return;
    auto size = static_cast<std::uint32_t>(fields.number(field));
    if (version == 4) size = from_sync_safe(size);
    const std::uint32_t flags = fields.u16();
    if ((id.starts_with("TXX") || id.starts_with("COM")) && size <= kMaxTextFrameBytes) {
      std::string body = tag.bytes_at(at + header_bytes, size);
      if (version == 4 && ((flags & 2) != 0 || (tag_flags & 0x80) != 0)) body = resynchronised(body);
      if (version == 4 && (flags & 1) != 0) body.erase(0, 4);
      add_text_frame(id, {body, Endian::kBig}, comments);
    }
    at += header_bytes + size;
  }
}

}  // namespace

std::uint64_t read_id3(Source& source, std::uint64_t offset, Comments& comments) {
  for (std::size_t tags = 0; tags < kMaxChunks; ++tags) {
    const std::string header = source.bytes_at(offset, kId3HeaderBytes);
    Fields fields(header, Endian::kBig);
    const bool is_tag = header.size() == kId3HeaderBytes && fields.take(3) == "ID3";
    const std::uint32_t version = fields.u16() >> 8;
    if (!is_tag || version < 2 || version > 4) break;
    const std::uint32_t flags = fields.u8();
    const std::uint32_t size = from_sync_safe(fields.u32());
    offset += kId3HeaderBytes;
    if (version == 4 || (flags & 0x80) == 0) {
      read_id3_frames(source, offset, offset + size, version, flags, comments);
    } else if (size <= kMaxTagBytes) {
      // Before version 4, the sizes of frames count the bytes as they were before unsynchronisation.
      const std::string plain = resynchronised(source.bytes_at(offset, size));
      Source tag(memory_reader(std::as_bytes(std::span(plain))));
      read_id3_frames(tag, 0, plain.size(), version, flags, comments);
    }
    const bool has_footer = version == 4 && (flags & 0x10) != 0;
    offset += size + (has_footer ? kId3HeaderBytes : 0);
  }
  return offset;
}

Comments read_id3_chunk(Source& source, const std::vector<Chunk>& chunks) {
  Comments comments;
  for (const std::string_view id : {"id3 ", "ID3 "}) {
    if (const Chunk* chunk = find_chunk(chunks, id)) read_id3(source, chunk->offset, comments);
  }
  return comments;
}

}  // namespace sori::codec
