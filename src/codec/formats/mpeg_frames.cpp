#include "codec/formats/mpeg_frames.hpp"

#include "codec/bytes.hpp"

namespace sori::codec {
namespace {

/// Sync, version, layer and rate, which all the frames of a stream share.
constexpr std::uint32_t kStreamBits = 0xFFFE'0C00;
constexpr std::uint32_t kBitRateBits = 0xF000;
constexpr std::size_t kMaxMpegFrameBytes = 5760;
/// Room for the padding that taggers leave, or for the part of a frame with which a recording starts.
constexpr std::size_t kMaxJunkBytes = 65'536;

std::uint32_t mpeg_header_at(Source& source, std::uint64_t offset) {
  return Fields(source.bytes_at(offset, 4), Endian::kBig).u32();
}

/// In a free-format stream the header gives no bit rate, and a frame is `free_bytes` long. 0 if it is not a header.
std::uint32_t mpeg_frame_bytes(std::uint32_t header, std::uint32_t free_bytes) {
  constexpr std::uint32_t kKilobits[5][15] = {
      {0, 32, 64, 96, 128, 160, 192, 224, 256, 288, 320, 352, 384, 416, 448},  // MPEG-1 layer 1
      {0, 32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384},     // MPEG-1 layer 2
      {0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320},      // MPEG-1 layer 3
      {0, 32, 48, 56, 64, 80, 96, 112, 128, 144, 160, 176, 192, 224, 256},     // MPEG-2 layer 1
      {0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}};         // MPEG-2 layers 2 and 3
  constexpr std::uint32_t kRates[] = {44'100, 48'000, 32'000};
  const std::uint32_t version = header >> 19 & 3;
  const std::uint32_t layer = 4 - (header >> 17 & 3);
  const std::uint32_t bit_rate = header >> 12 & 15;
  const std::uint32_t rate_index = header >> 10 & 3;
  const std::uint32_t padding = header >> 9 & 1;
  if (header >> 21 != 0x7FF || version == 1 || layer == 4 || bit_rate == 15 || rate_index == 3) return 0;
  if (bit_rate == 0) return free_bytes == 0 ? 0 : free_bytes + padding;
  const bool mpeg_1 = version == 3;
  const std::uint32_t rate = kRates[rate_index] / (mpeg_1 ? 1 : version == 2 ? 2 : 4);
  const std::uint32_t bits_per_second = 1000 * kKilobits[mpeg_1 ? layer - 1 : layer == 1 ? 3 : 4][bit_rate];
  if (layer == 1) return (12 * bits_per_second / rate + padding) * 4;
  return (layer == 3 && !mpeg_1 ? 72 : 144) * bits_per_second / rate + padding;
}

/// The length without padding of the free-format layer 3 frame that starts the file, or 0.
std::uint32_t free_format_bytes(Source& source) {
  const std::uint32_t first = mpeg_header_at(source, 0);
  if ((first & kBitRateBits) != 0 || (first >> 17 & 3) != 1 || mpeg_frame_bytes(first, 1) == 0) return 0;
  for (std::uint32_t at = 24; at < kMaxMpegFrameBytes; ++at) {
    if (((mpeg_header_at(source, at) ^ first) & (kStreamBits | kBitRateBits)) == 0) return at - (first >> 9 & 1);
  }
  return 0;
}

bool starts_run(Source& source, std::uint64_t offset, bool at_start, std::uint32_t free_bytes) {
  const std::uint32_t first = mpeg_header_at(source, offset);
  // Layer 1 is not in use, and its header is what quiet PCM and UTF-16 text look like.
  if ((first >> 17 & 3) == 3) return false;
  for (int frames = 0; frames < (at_start ? 4 : 12); ++frames) {
    const std::uint32_t header = mpeg_header_at(source, offset);
    const std::uint32_t bytes = mpeg_frame_bytes(header, free_bytes);
    if (bytes == 0 || ((header ^ first) & kStreamBits) != 0) {
      const std::string next = source.bytes_at(offset, 8);
      const bool at_end = next.size() < 4 || next.starts_with("TAG") || next == "APETAGEX";
      return at_end && frames >= (at_start ? 2 : 4);
    }
    offset += bytes;
  }
  return true;
}

}  // namespace

std::optional<std::uint64_t> find_mpeg_frames(Source& source) {
  if (starts_run(source, 0, true, free_format_bytes(source))) return 0;
  const std::string start = source.bytes_at(0, kMaxJunkBytes);
  const std::size_t after_padding = start.find_first_not_of('\0');
  for (std::size_t at = start.find('\xFF'); at != std::string::npos; at = start.find('\xFF', at + 1)) {
    if (mpeg_frame_bytes(Fields(std::string_view(start).substr(at), Endian::kBig).u32(), 0) == 0) continue;
    if (starts_run(source, at, at == after_padding, 0)) return at;
  }
  return std::nullopt;
}

}  // namespace sori::codec
