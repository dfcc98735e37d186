#include "sori/encoder.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/text.hpp"
#include "codec/checked_decoder.hpp"
#include "codec/format_encoder.hpp"
#include "codec/formats.hpp"

namespace sori {
namespace codec {
namespace {

using StartEncoder = StartedEncoder (*)(OutputFile&, const AudioInfo&);

Result<StartEncoder> encoder_for(std::string_view path) {
  const std::string name = upper_case(path);
  if (name.ends_with(".WAV")) return [](OutputFile& file, const AudioInfo& info) { return start_wav(file, info); };
  if (name.ends_with(".FLAC")) {
#if SORI_WITH_FLAC
    return start_flac;
#else
    return left_out("FLAC", "SORI_WITH_FLAC");
#endif
  }
  if (name.ends_with(".OGG")) {
#if SORI_WITH_VORBIS
    return start_vorbis;
#else
    return left_out("Vorbis", "SORI_WITH_VORBIS");
#endif
  }
  return fail("its extension is not one that Sori writes; use .wav, .flac or .ogg");
}

class FileEncoder final : public Encoder {
 public:
  explicit FileEncoder(std::string_view path) : path_(path) {}

  Result<> open(AudioInfo info) {
    const auto start = encoder_for(path_);
    if (!start) return settle(fail(start.error()));
    if (auto shape = check_shape(info.rate, info.channels); !shape) return settle(shape);
    // The length is not known until the end.
    info.frames = kMaxClipFrames;
    tidy(info);
    channels_ = info.channels;
    if (auto opened = file_.open(path_); !opened) return settle(opened);
    auto format = (*start)(file_, info);
    if (!format) return settle(fail(format.error()));
    format_ = std::move(*format);
    return settle({});
  }

  Result<> write(std::span<const float> samples) override {
    if (state_ && samples.size() % channels_ != 0) return settle(fail("the samples to write are not whole frames"));
    while (state_ && !samples.empty()) {
      finite_.resize(std::min(samples.size(), kMaxEncodeFrames * channels_));
      std::ranges::transform(samples.first(finite_.size()), finite_.begin(),
                             [](float sample) { return std::isfinite(sample) ? sample : 0; });
      samples = samples.subspan(finite_.size());
      settle(format_->encode(finite_));
    }
    return state_;
  }

  Result<> finish() override {
    if (!state_ || !settle(format_->finish()) || !settle(file_.commit())) return state_;
    state_ = fail_in(path_, "it is already finished");
    return {};
  }

 private:
  /// Keeps a failure, so that finish() cannot put a broken file in place of a good one.
  Result<> settle(const Result<>& step) {
    const Result<> outcome = file_.status().and_then([&] { return step; });
    if (!outcome) state_ = fail_in(path_, outcome.error().message);
    return state_;
  }

  std::string path_;
  OutputFile file_;
  std::unique_ptr<FormatEncoder> format_;
  std::size_t channels_ = 1;
  std::vector<float> finite_;
  Result<> state_;
};

}  // namespace
}  // namespace codec

Result<std::unique_ptr<Encoder>> open_encoder(std::string_view path, const AudioInfo& info) {
  auto encoder = std::make_unique<codec::FileEncoder>(path);
  if (auto opened = encoder->open(info); !opened) return fail(opened.error());
  return encoder;
}

}  // namespace sori
