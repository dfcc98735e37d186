// libFLAC decodes the frames, and sees no metadata but a STREAMINFO without its total. It would otherwise stop at a
// total that is too small, fail to seek in a file that is cut, and allocate whatever a damaged block declares.
#include <FLAC/stream_decoder.h>

#include <algorithm>
#include <array>
#include <utility>

#include "codec/block_decoder.hpp"
#include "codec/bytes.hpp"
#include "codec/checked_decoder.hpp"
#include "codec/formats.hpp"
#include "codec/limits.hpp"
#include "codec/tags/comments.hpp"

namespace sori::codec {
namespace {

constexpr std::size_t kStreamInfoBytes = 34;

struct FlacHeader {
  std::string stream_info;
  Comments comments;
  std::uint64_t end = 4;
};

Result<FlacHeader> read_flac_header(Source& source) {
  FlacHeader header;
  for (std::size_t blocks = 0; blocks < kMaxChunks && header.end + 4 <= source.size(); ++blocks) {
    const std::uint32_t word = Fields(source.bytes_at(header.end, 4), Endian::kBig).u32();
    const std::uint32_t type = word >> 24 & 0x7F;
    const std::uint32_t size = word & 0xFF'FFFF;
    if (type == FLAC__METADATA_TYPE_STREAMINFO) header.stream_info = source.bytes_at(header.end + 4, kStreamInfoBytes);
    if (type == FLAC__METADATA_TYPE_VORBIS_COMMENT) {
      const std::string body = source.bytes_at(header.end + 4, size);
      Fields fields(body, Endian::kLittle);
      fields.take(fields.u32());
      for (auto left = fields.u32(); left > 0 && fields.left() > 0; --left)
        header.comments.add(fields.take(fields.u32()));
    }
    header.end += 4 + size;
    if (word >> 31 != 0 && header.stream_info.size() == kStreamInfoBytes) return header;
  }
  return fail("its FLAC header is cut short or damaged");
}

class FlacDecoder final : public BlockDecoder {
 public:
  explicit FlacDecoder(Source& source) : source_(source) {}

  Result<> open(const FileSurvey& survey) {
    auto header = read_flac_header(source_);
    if (!header) return fail(header.error());
    const std::uint64_t packed = Fields(header->stream_info.substr(10), Endian::kBig).u64();
    const auto stated_frames = static_cast<Frame>(packed & 0xF'FFFF'FFFF);
    info.format = "flac";
    info.rate = static_cast<int>(packed >> 44);
    info.channels = static_cast<int>(packed >> 41 & 7) + 1;
    bits_ = static_cast<unsigned>(packed >> 36 & 31) + 1;
    info.fits_16_bits = bits_ <= 16;
    if (info.channels > 2) info.speakers = usual_speakers(info.channels);
    if (auto shape = check_shape(info.rate, info.channels); !shape) return shape;
    header->comments.apply(info);
    source_.narrow(header->end, source_.size());
    if (!start(header->stream_info)) return fail("its FLAC header is damaged");

    // A piece taken out of a longer stream keeps the numbers of its frames.
    const bool starts_whole = decode_at(0, true);
    if (starts_whole) origin_ = std::exchange(decoded_.start, 0);
    if (survey.complete) {
      info.frames = survey.frames;
    } else {
      Decoded first = std::exchange(decoded_, {});
      const std::uint64_t second = position();
      if (!find_last_frame()) return fail("it has no audio: there is no whole FLAC frame");
      last_ = std::exchange(decoded_, std::move(first));
      info.frames = last_.end();
      const bool ends_inside_frame = source_.bytes_at(position(), 1) == "\xFF";
      if (ends_inside_frame || info.frames < stated_frames) info.warnings.emplace_back(kCutShort);
      jump(starts_whole ? second : 0);
    }
    pending_ = starts_whole;
    return {};
  }

 private:
  struct Decoded {
    Frame start = 0;
    Frame frames = 0;
    std::vector<std::int16_t> integers;
    std::vector<float> floats;

    Frame end() const { return start + frames; }
  };

  bool start(std::string stream_info) {
    stream_info[13] = static_cast<char>(stream_info[13] & 0xF0);
    stream_info.replace(14, 4, 4, '\0');
    prefix_ = std::string("fLaC\x80\0\0\x22", 8) + stream_info;
    const auto read = [](const FLAC__StreamDecoder*, FLAC__byte* out, std::size_t* count, void* self) {
      *count = static_cast<FlacDecoder*>(self)->supply(out, *count);
      return *count > 0 ? FLAC__STREAM_DECODER_READ_STATUS_CONTINUE : FLAC__STREAM_DECODER_READ_STATUS_END_OF_STREAM;
    };
    const auto tell = [](const FLAC__StreamDecoder*, FLAC__uint64* offset, void* self) {
      *offset = static_cast<FlacDecoder*>(self)->source_.position();
      return FLAC__STREAM_DECODER_TELL_STATUS_OK;
    };
    const auto write = [](const FLAC__StreamDecoder*, const FLAC__Frame* frame, const FLAC__int32* const planes[],
                          void* self) {
      static_cast<FlacDecoder*>(self)->keep(frame->header, planes);
      return FLAC__STREAM_DECODER_WRITE_STATUS_CONTINUE;
    };
    const auto error = [](const FLAC__StreamDecoder*, FLAC__StreamDecoderErrorStatus, void* self) {
      static_cast<FlacDecoder*>(self)->damaged_ = true;
    };
    return flac_ &&
           FLAC__stream_decoder_init_stream(flac_.get(), read, nullptr, tell, nullptr, nullptr, write, nullptr, error,
                                            this) == FLAC__STREAM_DECODER_INIT_STATUS_OK &&
           FLAC__stream_decoder_process_until_end_of_metadata(flac_.get()) != 0;
  }

  std::size_t supply(FLAC__byte* out, std::size_t count) {
    if (prefix_.empty()) return strict_ && damaged_ ? 0 : source_.read(out, count);
    count = prefix_.copy(reinterpret_cast<char*>(out), count);
    prefix_.erase(0, count);
    return count;
  }

  void keep(const FLAC__FrameHeader& header, const FLAC__int32* const planes[]) {
    if (static_cast<int>(header.channels) != info.channels || header.bits_per_sample != bits_) return;
    decoded_.start = static_cast<Frame>(header.number.sample_number) - origin_;
    decoded_.frames = header.blocksize;
    if (info.fits_16_bits) {
      const unsigned shift = 16 - bits_;
      interleave(planes, decoded_.integers, [=](FLAC__int32 x) { return static_cast<std::int16_t>(x << shift); });
    } else {
      const float scale = 1 / static_cast<float>(1U << (bits_ - 1));
      interleave(planes, decoded_.floats, [=](FLAC__int32 x) { return static_cast<float>(x) * scale; });
    }
  }

  template <class Sample, class Convert>
  void interleave(const FLAC__int32* const planes[], std::vector<Sample>& out, Convert convert) const {
    out.resize(decoded_.frames * info.channels);
    interleave_planes(planes, info.channels, decoded_.frames, out.data(), convert);
  }

  /// The offset of the frame after the one just decoded.
  std::uint64_t position() const {
    FLAC__uint64 offset = source_.size();
    FLAC__stream_decoder_get_decode_position(flac_.get(), &offset);
    return offset;
  }

  void jump(std::uint64_t offset) {
    FLAC__stream_decoder_flush(flac_.get());
    source_.seek(offset);
    pending_ = false;
  }

  bool decode_next() {
    decoded_.frames = 0;
    while (decoded_.frames == 0 && FLAC__stream_decoder_get_state(flac_.get()) < FLAC__STREAM_DECODER_END_OF_STREAM) {
      const bool going = FLAC__stream_decoder_process_single(flac_.get()) != 0;
      if (!going && FLAC__stream_decoder_get_state(flac_.get()) < FLAC__STREAM_DECODER_END_OF_STREAM) {
        FLAC__stream_decoder_flush(flac_.get());
      }
    }
    return decoded_.frames > 0;
  }

  /// Decodes the frame that starts exactly at `offset` if `strict`, and else the first one from there on.
  bool decode_at(std::uint64_t offset, bool strict) {
    jump(offset);
    damaged_ = false;
    strict_ = strict;
    const bool decoded = decode_next() && !(strict && damaged_);
    strict_ = false;
    return decoded;
  }

  /// Tries each sync code from the end backwards. The total in the header may be absent or wrong; this is not.
  bool find_last_frame() {
    constexpr std::uint64_t kPiece = 4096;
    int tries_left = 4096;
    for (std::uint64_t end = source_.size(); end > 0 && tries_left > 0 && !source_.error();) {
      const std::uint64_t begin = end - std::min(end, kPiece);
      const std::string piece = source_.bytes_at(begin, end - begin + 1);
      std::vector<std::uint64_t> codes;
      for (auto i = piece.find('\xFF'); i != std::string::npos; i = piece.find('\xFF', i + 1)) {
        if ((piece[i + 1] & 0xFE) == 0xF8) codes.push_back(begin + i);
      }
      for (; !codes.empty(); codes.pop_back(), --tries_left) {
        if (decode_at(codes.back(), true)) return true;
      }
      end = begin;
    }
    return false;
  }

  std::optional<Block> next_block() override {
    // The last frame was decoded to find the length. In a short effect, doing so twice would be a good part of the
    // work.
    const bool at_last = !pending_ && last_.frames > 0 && decoded_.frames > 0 && decoded_.end() == last_.start;
    damaged_ = false;
    if (!at_last && !std::exchange(pending_, false) && !decode_next()) return std::nullopt;
    // libFLAC fills a short gap with silence itself.
    met_damage = met_damage || damaged_;
    const Decoded& from = at_last ? last_ : decoded_;
    return Block{from.start, from.frames,
                 info.fits_16_bits ? static_cast<const void*>(from.integers.data()) : from.floats.data()};
  }

  void go_before(Frame frame) override {
    // The frame that holds `frame` starts in the bytes [low, high), which hold about the frames [low_frame,
    // high_frame).
    std::uint64_t low = 0;
    std::uint64_t high = source_.size();
    Frame low_frame = 0;
    Frame high_frame = info.frames;
    for (int step = 0; high - low > 16'384 && frame - low_frame > 8192 && !source_.error(); ++step) {
      // Interpolation is quick on even music, and every third step halves the range whatever the music.
      const double share = static_cast<double>(frame - 6144 - low_frame) / static_cast<double>(high_frame - low_frame);
      const auto guess =
          low + static_cast<std::uint64_t>(static_cast<double>(high - low) * (step % 3 == 2 ? 0.5 : share));
      const bool found = decode_at(guess, false);
      if (!found || decoded_.start > frame) {
        high = guess;
        if (found) high_frame = decoded_.start;
      } else if (frame < decoded_.end()) {
        pending_ = true;
        return;
      } else {
        low = std::min(std::max(position(), guess + 1), high);
        low_frame = decoded_.end();
      }
    }
    jump(low);
    decoded_.frames = 0;
  }

  Source& source_;
  std::unique_ptr<FLAC__StreamDecoder, decltype(&FLAC__stream_decoder_delete)> flac_{FLAC__stream_decoder_new(),
                                                                                     FLAC__stream_decoder_delete};
  std::string prefix_;
  unsigned bits_ = 0;
  Frame origin_ = 0;
  Decoded decoded_;
  Decoded last_;
  /// `decoded_` is the next block.
  bool pending_ = false;
  /// Stop at damage, instead of looking for a frame after it.
  bool strict_ = false;
  bool damaged_ = false;
};

}  // namespace

Opened open_flac(Source& source, const FileSurvey& survey) { return open_as<FlacDecoder>(source, survey); }

}  // namespace sori::codec
