// libsndfile cannot write cue labels, nor loops in RF64, and a build without it still has to render to WAV.
#include <bit>

#include "codec/bytes.hpp"
#include "codec/format_encoder.hpp"
#include "codec/speakers.hpp"

namespace sori::codec {
namespace {

static_assert(std::endian::native == std::endian::little, "samples are written as they are in memory");

std::string words(std::initializer_list<std::int64_t> values) {
  std::string bytes;
  for (const std::int64_t value : values) bytes += little_endian(value, 4);
  return bytes;
}

std::string riff_chunk(std::string_view id, const std::string& body) {
  return std::string(id) + little_endian(body.size(), 4) + body + std::string(body.size() % 2, '\0');
}

std::string float_format_chunk(const AudioInfo& info) {
  constexpr int kFloatTag = 3;
  const bool extensible = info.channels > 2 || (info.speakers != 0 && info.speakers != usual_speakers(info.channels));
  std::string body = little_endian(extensible ? 0xFFFE : kFloatTag, 2) + little_endian(info.channels, 2) +
                     words({info.rate, info.rate * info.channels * 4}) + little_endian(info.channels * 4, 2) +
                     little_endian(32, 2) + little_endian(extensible ? 22 : 0, 2);
  if (extensible) {
    body += little_endian(32, 2) + words({info.speakers != 0 ? info.speakers : usual_speakers(info.channels)});
    body += words({kFloatTag, 0x0010'0000, 0xAA00'0080, 0x719B'3800});
  }
  return riff_chunk("fmt ", body);
}

std::string loop_and_cue_chunks(const AudioInfo& info) {
  std::string chunks;
  if (info.loop) {
    constexpr int kMiddleC = 60;
    chunks += riff_chunk("smpl", words({0, 0, 1'000'000'000 / info.rate, kMiddleC, 0, 0, 0, 1, 0}) +
                                     words({0, 0, info.loop->start, info.loop->end - 1, 0, 0}));
  }
  if (info.markers.empty()) return chunks;
  std::string cues = little_endian(info.markers.size(), 4);
  std::string labels = "adtl";
  int id = 0;
  for (const Marker& marker : info.markers) {
    cues += words({++id, marker.frame}) + "data" + words({0, 0, marker.frame});
    if (!marker.name.empty()) labels += riff_chunk("labl", words({id}) + marker.name + '\0');
  }
  return chunks + riff_chunk("cue ", cues) + riff_chunk("LIST", labels);
}

class WavEncoder final : public FormatEncoder {
 public:
  WavEncoder(OutputFile& file, const AudioInfo& info, std::uint64_t riff_limit)
      : file_(file),
        format_(float_format_chunk(info)),
        trailer_(loop_and_cue_chunks(info)),
        frame_bytes_(info.channels * sizeof(float)),
        riff_limit_(riff_limit) {
    file_.write(header(0));
  }

  Result<> encode(std::span<const float> samples) override {
    file_.write(samples.data(), samples.size_bytes());
    data_bytes_ += samples.size_bytes();
    return {};
  }

  Result<> finish() override {
    file_.write(trailer_);
    const std::uint64_t riff_bytes = file_.position() - 8;
    file_.seek(0);
    file_.write(header(riff_bytes));
    return {};
  }

 private:
  /// The same size in both forms: a JUNK chunk holds the place of RF64's sizes.
  std::string header(std::uint64_t riff_bytes) const {
    const bool large = riff_bytes >= riff_limit_;
    const auto size = [&](std::uint64_t value) { return little_endian(large ? 0xFFFF'FFFF : value, 4); };
    const std::uint64_t frames = data_bytes_ / frame_bytes_;
    const std::string sizes =
        little_endian(riff_bytes, 8) + little_endian(data_bytes_, 8) + little_endian(frames, 8) + words({0});
    return (large ? "RF64" : "RIFF") + size(riff_bytes) + "WAVE" +
           (large ? riff_chunk("ds64", sizes) : riff_chunk("JUNK", std::string(sizes.size(), '\0'))) + format_ +
           riff_chunk("fact", size(frames)) + "data" + size(data_bytes_);
  }

  OutputFile& file_;
  std::string format_;
  std::string trailer_;
  std::size_t frame_bytes_;
  std::uint64_t riff_limit_;
  std::uint64_t data_bytes_ = 0;
};

}  // namespace

StartedEncoder start_wav(OutputFile& file, const AudioInfo& info, std::uint64_t riff_limit) {
  return std::make_unique<WavEncoder>(file, info, riff_limit);
}

}  // namespace sori::codec
