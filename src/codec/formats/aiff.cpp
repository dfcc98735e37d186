// libsndfile decodes the samples; the markers, the loop and the channel layout are read here.
#include <algorithm>
#include <map>

#include "codec/chunks.hpp"
#include "codec/formats.hpp"
#include "codec/limits.hpp"
#include "codec/tags/id3.hpp"

namespace sori::codec {
namespace {

/// The speakers of Core Audio's named layouts, as bit numbers of a WAV mask.
std::vector<int> core_audio_speakers(std::uint32_t layout) {
  const std::map<std::uint32_t, std::vector<int>> layouts = {{108, {0, 1, 4, 5}},
                                                             {113, {0, 1, 2}},
                                                             {114, {2, 0, 1}},
                                                             {115, {0, 1, 2, 8}},
                                                             {116, {2, 0, 1, 8}},
                                                             {117, {0, 1, 2, 4, 5}},
                                                             {118, {0, 1, 4, 5, 2}},
                                                             {119, {0, 2, 1, 4, 5}},
                                                             {120, {2, 0, 1, 4, 5}},
                                                             {121, {0, 1, 2, 3, 4, 5}},
                                                             {122, {0, 1, 4, 5, 2, 3}},
                                                             {123, {0, 2, 1, 4, 5, 3}},
                                                             {124, {2, 0, 1, 4, 5, 3}},
                                                             {125, {0, 1, 2, 3, 9, 10, 8}},
                                                             {126, {0, 1, 2, 3, 4, 5, 6, 7}},
                                                             {127, {2, 6, 7, 0, 1, 4, 5, 3}},
                                                             {128, {0, 1, 2, 3, 9, 10, 4, 5}},
                                                             {131, {0, 1, 8}},
                                                             {132, {0, 1, 4, 5}},
                                                             {133, {0, 1, 3}}};
  const auto found = layouts.find(layout);
  return found == layouts.end() ? std::vector<int>{} : found->second;
}

Layout parse_core_audio_layout(Fields fields, int channels) {
  constexpr std::uint32_t kByDescriptions = 0;
  constexpr std::uint32_t kByMask = 1;
  const std::uint32_t layout = fields.u32() >> 16;
  const std::uint32_t mask = fields.u32();
  if (layout == kByMask) return {mask};
  std::vector<int> bits = core_audio_speakers(layout);
  if (layout == kByDescriptions && fields.u32() == static_cast<std::uint32_t>(channels)) {
    for (int i = 0; i < channels; ++i) {
      // Labels 1 to 18 are WAV's speakers in order.
      bits.push_back(static_cast<int>(std::min(fields.u32(), 99U)) - 1);
      fields.take(16);
    }
  }
  return std::ssize(bits) == channels ? layout_of(bits) : Layout{};
}

std::map<std::uint32_t, Marker> parse_aiff_markers(Fields fields) {
  std::map<std::uint32_t, Marker> markers;
  for (std::uint32_t left = fields.u16(); left > 0 && fields.left() >= 7; --left) {
    Marker& marker = markers[fields.u16()];
    marker.frame = fields.u32();
    const std::uint32_t length = fields.u8();
    const std::string_view name = fields.take(length);
    marker.name = name.substr(0, name.find('\0'));
    if (length % 2 == 0) fields.take(1);
  }
  return markers;
}

/// The sustain loop, or failing that the release loop.
std::optional<LoopRegion> parse_instrument_loop(Fields fields, const std::map<std::uint32_t, Marker>& markers) {
  fields.take(8);
  for (int loop = 0; loop < 2; ++loop) {
    const bool loops = fields.u16() != 0;
    const auto start = markers.find(fields.u16());
    const auto end = markers.find(fields.u16());
    if (loops && start != markers.end() && end != markers.end())
      return LoopRegion{start->second.frame, end->second.frame};
  }
  return std::nullopt;
}

}  // namespace

Opened open_aiff(Source& source) {
  const std::vector<Chunk> chunks = list_chunks(source, Endian::kBig);
  const auto body = [&](std::string_view id) {
    const Chunk* chunk = find_chunk(chunks, id);
    return chunk ? chunk->body(source) : "";
  };
  const Chunk* sound = find_chunk(chunks, "SSND");
  const std::uint64_t present = sound ? source.size() - sound->offset : 0;
  // A writer that cannot go back, as to a pipe, leaves the size at 0.
  if (present <= 8 || (sound->size > 0 && sound->size <= 8)) return fail("it has no audio");
  auto decoder = open_pcm_container(source, "aiff");
  if (!decoder) return decoder;
  AudioInfo& info = (*decoder)->info;
  (*decoder)->set_layout(parse_core_audio_layout({body("CHAN"), Endian::kBig}, info.channels));
  const auto markers = parse_aiff_markers({body("MARK"), Endian::kBig});
  for (const auto& [id, marker] : markers) info.markers.push_back(marker);
  info.loop = parse_instrument_loop({body("INST"), Endian::kBig}, markers);
  read_id3_chunk(source, chunks).apply(info);
  if (sound->size > present) {
    info.warnings.emplace_back(kCutShort);
    // libsndfile counts an ADPCM block that is cut, which has 64 frames, as if it were whole.
    if (has_at(body("COMM"), 18, "ima4")) info.frames = (static_cast<Frame>(present) - 8) / (34 * info.channels) * 64;
  }
  return decoder;
}

Opened open_caf(Source& source) {
  std::string layout;
  std::uint64_t at = 8;
  for (std::size_t chunks = 0; chunks < kMaxChunks && at + 12 <= source.size(); ++chunks) {
    const std::string header = source.bytes_at(at, 12);
    const std::uint64_t size = Fields(header.substr(std::min<std::size_t>(4, header.size())), Endian::kBig).u64();
    at += 12;
    if (size > source.size() - at) {
      // A size of -1 stands for the rest of the file, which libsndfile does not know.
      if (!header.starts_with("data")) break;
      if (size != UINT64_MAX) return fail("it is cut short, and a CAF file plays only whole");
      source.patch(at - 8, big_endian(source.size() - at, 8));
      break;
    }
    if (header.starts_with("chan")) layout = source.bytes_at(at, 256);
    at += size;
  }
  auto decoder = open_pcm_container(source, "caf");
  if (decoder) (*decoder)->set_layout(parse_core_audio_layout({layout, Endian::kBig}, (*decoder)->info.channels));
  return decoder;
}

}  // namespace sori::codec
