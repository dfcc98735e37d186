// libsndfile decodes the samples. The chunks are read here, as it loses cue labels, takes an unfinished recording for
// an empty one, and guesses wrongly at 24-bit samples in 32-bit words.
#include <fmt/core.h>
#include <sndfile.h>

#include <algorithm>
#include <limits>
#include <map>

#include "codec/chunks.hpp"
#include "codec/formats.hpp"
#include "codec/formats/sndfile.hpp"
#include "codec/limits.hpp"
#include "codec/tags/id3.hpp"

namespace sori::codec {
namespace {

enum WavTag : std::uint32_t {
  kPcm = 1,
  kMsAdpcm = 2,
  kFloat = 3,
  kALaw = 6,
  kMuLaw = 7,
  kImaAdpcm = 0x11,
  kGsm = 0x31,
  kG721 = 0x40,
  kMpeg = 0x50,
  kMpegLayer3 = 0x55,
  kExtensible = 0xFFFE,
};

struct WavFormat {
  std::uint32_t tag = 0;
  std::uint32_t channels = 0;
  std::uint32_t rate = 0;
  std::uint32_t block_bytes = 0;
  std::uint32_t bits = 0;
  /// Valid bits in an extensible header, frames per block in ADPCM.
  std::uint32_t detail = 0;
  std::uint32_t speakers = 0;

  /// The block size tells if samples are padded; where it is nonsense, the bits do.
  std::uint32_t sample_bytes() const {
    const std::uint32_t least = (bits + 7) / 8;
    return least == 3 && block_bytes == 4 * channels ? 4 : least;
  }
};

WavFormat parse_wav_format(Fields fields) {
  WavFormat format{fields.u16(), fields.u16(), fields.u32()};
  fields.take(4);
  format.block_bytes = fields.u16();
  format.bits = fields.u16();
  fields.take(2);
  format.detail = fields.u16();
  if (format.tag == kExtensible) {
    format.speakers = fields.u32();
    format.tag = fields.u32();
  }
  return format;
}

/// libsndfile's subtype for samples of a fixed size, or 0.
int raw_encoding(const WavFormat& format) {
  constexpr int kIntegers[] = {0, SF_FORMAT_PCM_U8, SF_FORMAT_PCM_16, SF_FORMAT_PCM_24, SF_FORMAT_PCM_32};
  const std::uint32_t bytes = format.sample_bytes();
  if (format.tag == kPcm && bytes <= 4) return kIntegers[bytes];
  if (format.tag == kFloat && (bytes == 4 || bytes == 8)) return bytes == 4 ? SF_FORMAT_FLOAT : SF_FORMAT_DOUBLE;
  if (format.tag == kALaw) return SF_FORMAT_ALAW;
  if (format.tag == kMuLaw) return SF_FORMAT_ULAW;
  return 0;
}

/// 24 bits belong at the top of a 32-bit word, but ALSA's recorder and others put them at the bottom under the same
/// header. Then the low byte is in use, and the top one holds nothing but the sign.
bool is_low_aligned(Source& samples, Endian endian) {
  constexpr std::uint64_t kPiece = 4096;
  const std::uint64_t step = std::max(kPiece, samples.size() / 16 / 4 * 4);
  std::uint32_t low_bits = 0;
  for (std::uint64_t at = 0; at < samples.size(); at += step) {
    const std::string piece = samples.bytes_at(at, kPiece);
    for (Fields fields(piece, endian); fields.left() >= 4;) {
      const std::uint32_t word = fields.u32();
      if (word >> 24 != 0 && word >> 23 != 0x1FF) return false;
      low_bits |= word & 0xFF;
    }
  }
  return low_bits != 0;
}

std::optional<LoopRegion> parse_sampler_loop(Fields fields) {
  fields.take(28);
  const std::uint32_t count = fields.u32();
  fields.take(4 + 8);
  if (count == 0 || fields.left() < 8) return std::nullopt;
  const Frame start = fields.u32();
  const Frame last = fields.u32();
  // Editors leave an entry of zeros where a loop has been cleared.
  if (last == 0 && start == 0) return std::nullopt;
  return LoopRegion{start, std::min(last + 1, kMaxClipFrames)};
}

void parse_labels(Fields fields, std::map<std::uint32_t, std::string>& labels, Endian endian) {
  if (fields.take(4) != "adtl") return;
  while (fields.left() >= 8 && labels.size() < kMaxMarkers) {
    const std::string_view id = fields.take(4);
    const std::uint32_t size = fields.u32();
    Fields entry(fields.take(size), endian);
    if (size % 2 == 1 && Fields(fields).u8() == 0) fields.take(1);
    if (id != "labl") continue;
    const std::uint32_t cue = entry.u32();
    const std::string_view text = entry.take(kMaxMarkerNameBytes);
    labels.emplace(cue, text.substr(0, text.find('\0')));
  }
}

std::vector<Marker> read_cues(Source& source, const std::vector<Chunk>& chunks, Endian endian) {
  const Chunk* cues = find_chunk(chunks, "cue ");
  if (!cues) return {};
  std::map<std::uint32_t, std::string> labels;
  for (const Chunk& chunk : chunks) {
    if (chunk.id == "LIST") parse_labels({chunk.body(source), endian}, labels, endian);
  }
  const std::string body = cues->body(source);
  Fields fields(body, endian);
  std::vector<Marker> markers;
  for (std::uint32_t left = fields.u32(); left > 0 && fields.left() >= 24 && markers.size() <= kMaxMarkers; --left) {
    const auto label = labels.find(fields.u32());
    fields.take(16);
    markers.push_back({fields.u32(), label == labels.end() ? "" : label->second});
  }
  return markers;
}

/// Narrows the source to the samples where they can be decoded without the header.
Opened open_wav_samples(Source& source, [[maybe_unused]] FileSurvey& survey, const WavFormat& format, const Chunk& data,
                        Endian endian) {
  const std::uint64_t end = data.offset + std::min(data.size, source.size());
  if (const int encoding = raw_encoding(format)) {
    source.narrow(data.offset, end);
    const bool padded = encoding == SF_FORMAT_PCM_32 && (format.bits == 24 || format.detail == 24);
    return open_raw_samples(
        source, {static_cast<int>(std::min<std::uint32_t>(format.rate, INT32_MAX)), static_cast<int>(format.channels),
                 encoding | (endian == Endian::kBig ? SF_ENDIAN_BIG : SF_ENDIAN_LITTLE),
                 padded && is_low_aligned(source, endian)});
  }
  if (format.tag == kMpeg || format.tag == kMpegLayer3) {
    source.narrow(data.offset, end);
#if SORI_WITH_MPG123
    return open_mp3(source, survey);
#else
    return left_out("MP3", "SORI_WITH_MPG123");
#endif
  }
  if (format.tag == kMsAdpcm || format.tag == kImaAdpcm || format.tag == kGsm || format.tag == kG721) {
    // libsndfile would decode a block that is cut as if it were whole.
    const std::uint64_t present = source.size() - data.offset;
    source.narrow(0, data.size > present ? source.size() - present % std::max(format.block_bytes, 1U) : end);
    return open_pcm_container(source, "wav");
  }
  return fail(fmt::format("its samples are in a WAV encoding that Sori does not know (format 0x{:04X}, {} bits)",
                          format.tag, format.bits));
}

}  // namespace

Opened open_wav(Source& source, FileSurvey& survey) {
  const Endian endian = source.bytes_at(0, 4) == "RIFX" ? Endian::kBig : Endian::kLittle;
  const std::vector<Chunk> chunks = list_chunks(source, endian);
  const Chunk* format_chunk = find_chunk(chunks, "fmt ");
  if (!format_chunk || format_chunk->size < 16 || format_chunk->offset + 16 > source.size()) {
    return fail("its WAV header is cut short or damaged: there is no whole \"fmt\" chunk");
  }
  const WavFormat format = parse_wav_format({source.bytes_at(format_chunk->offset, 40), endian});
  if (!find_chunk(chunks, "data")) return fail("it has no audio: there is no \"data\" chunk");
  Chunk data = *find_chunk(chunks, "data");

  // A writer that crashed, or wrote to a pipe, leaves a size of 0 or of about the most that fits.
  const std::uint64_t present = source.size() - data.offset;
  const bool is_last = chunks.back().offset == data.offset || chunks.back().size > source.size() - chunks.back().offset;
  const bool unsized = (data.size == 0 && is_last) || data.size == 0xFFFF'FFFF || data.size >> 16 == 0x7FFF;
  if (unsized && (data.size == 0 || data.size > present)) data.size = present;
  if (data.size == 0 || present == 0) return fail("it has no audio");

  const Chunk* sampler = find_chunk(chunks, "smpl");
  const auto loop = sampler ? parse_sampler_loop({sampler->body(source), endian}) : std::nullopt;
  std::vector<Marker> markers = read_cues(source, chunks, endian);
  const Chunk* fact = find_chunk(chunks, "fact");
  const Frame stated_frames = fact ? Fields(source.bytes_at(fact->offset, 4), endian).u32() : 0;

  const Comments comments = read_id3_chunk(source, chunks);

  auto decoder = open_wav_samples(source, survey, format, data, endian);
  if (!decoder) return decoder;
  AudioInfo& info = (*decoder)->info;
  info.format = "wav";
  info.speakers = format.speakers;
  info.loop = loop;
  info.markers = std::move(markers);
  comments.apply(info);
  if (data.size > present && info.warnings.empty()) info.warnings.emplace_back(kCutShort);
  if (format.tag == kMsAdpcm || format.tag == kImaAdpcm || format.tag == kGsm) {
    // The last block is padded; the true length is in "fact", which is believed if it ends in that block.
    const Frame padding = info.frames - stated_frames;
    if (stated_frames > 0 && padding > 0 && padding < format.detail) info.frames = stated_frames;
  }
  return decoder;
}

}  // namespace sori::codec
