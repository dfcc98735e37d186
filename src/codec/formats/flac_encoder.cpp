#include <FLAC/stream_encoder.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "codec/format_encoder.hpp"
#include "codec/limits.hpp"
#include "codec/tags/comments.hpp"

namespace sori::codec {
namespace {

class FlacEncoder final : public FormatEncoder {
 public:
  Result<> open(OutputFile& file, const AudioInfo& info) {
    channels_ = info.channels;
    full_scale_ = info.fits_16_bits ? 0x1p15F : 0x1p23F;
    comments_ = comments_for(info);
    tags_.type = FLAC__METADATA_TYPE_VORBIS_COMMENT;
    std::size_t length = 8;
    for (std::string& comment : comments_) {
      entries_.push_back({static_cast<FLAC__uint32>(comment.size()), reinterpret_cast<FLAC__byte*>(comment.data())});
      length += 4 + comment.size();
    }
    if (length + 1024 > kMaxTagBytes) return fail("its markers are more than FLAC's 16 MB of tags can hold");
    tags_.length = static_cast<std::uint32_t>(length);
    tags_.data.vorbis_comment = {{}, static_cast<FLAC__uint32>(entries_.size()), entries_.data()};

    FLAC__StreamEncoder* flac = flac_.get();
    if (!flac) return fail("libFLAC cannot be started");
    FLAC__StreamMetadata* blocks[] = {&tags_};
    FLAC__stream_encoder_set_metadata(flac, blocks, 1);
    FLAC__stream_encoder_set_channels(flac, info.channels);
    FLAC__stream_encoder_set_bits_per_sample(flac, info.fits_16_bits ? 16 : 24);
    FLAC__stream_encoder_set_sample_rate(flac, info.rate);
    // The subset has no room for a rate like 96001 Hz.
    FLAC__stream_encoder_set_streamable_subset(flac, FLAC__format_sample_rate_is_subset(info.rate));
    const auto write = [](const FLAC__StreamEncoder*, const FLAC__byte* bytes, std::size_t count, std::uint32_t,
                          std::uint32_t, void* to) {
      static_cast<OutputFile*>(to)->write(bytes, count);
      return FLAC__STREAM_ENCODER_WRITE_STATUS_OK;
    };
    const auto seek = [](const FLAC__StreamEncoder*, FLAC__uint64 offset, void* to) {
      static_cast<OutputFile*>(to)->seek(offset);
      return FLAC__STREAM_ENCODER_SEEK_STATUS_OK;
    };
    const auto tell = [](const FLAC__StreamEncoder*, FLAC__uint64* offset, void* to) {
      *offset = static_cast<OutputFile*>(to)->position();
      return FLAC__STREAM_ENCODER_TELL_STATUS_OK;
    };
    const auto status = FLAC__stream_encoder_init_stream(flac, write, seek, tell, nullptr, &file);
    if (status == FLAC__STREAM_ENCODER_INIT_STATUS_OK) return {};
    return fail(fmt::format("FLAC cannot hold this audio ({})", FLAC__StreamEncoderInitStatusString[status]));
  }

  Result<> encode(std::span<const float> samples) override {
    integers_.resize(samples.size());
    std::ranges::transform(samples, integers_.begin(), [this](float sample) {
      return static_cast<FLAC__int32>(std::lrint(std::clamp(sample * full_scale_, -full_scale_, full_scale_ - 1)));
    });
    const auto frames = static_cast<std::uint32_t>(samples.size() / channels_);
    return outcome(FLAC__stream_encoder_process_interleaved(flac_.get(), integers_.data(), frames));
  }

  Result<> finish() override { return outcome(FLAC__stream_encoder_finish(flac_.get())); }

 private:
  Result<> outcome(FLAC__bool succeeded) const {
    if (succeeded != 0) return {};
    return fail(fmt::format("libFLAC failed ({})", FLAC__stream_encoder_get_resolved_state_string(flac_.get())));
  }

  std::size_t channels_ = 0;
  float full_scale_ = 0;
  std::vector<std::string> comments_;
  std::vector<FLAC__StreamMetadata_VorbisComment_Entry> entries_;
  FLAC__StreamMetadata tags_{};
  std::vector<FLAC__int32> integers_;
  std::unique_ptr<FLAC__StreamEncoder, decltype(&FLAC__stream_encoder_delete)> flac_{FLAC__stream_encoder_new(),
                                                                                     FLAC__stream_encoder_delete};
};

}  // namespace

StartedEncoder start_flac(OutputFile& file, const AudioInfo& info) {
  auto encoder = std::make_unique<FlacEncoder>();
  if (auto opened = encoder->open(file, info); !opened) return fail(opened.error());
  return encoder;
}

}  // namespace sori::codec
