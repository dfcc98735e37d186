#include "codec/checked_decoder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.hpp"
#include "codec/limits.hpp"
#include "codec/samples.hpp"
#include "codec/speakers.hpp"
#include "dsp/mix.hpp"

namespace sori {
namespace codec {
namespace {

void make_finite(std::span<float> samples) {
  // In nearly all audio, that leaves only the few samples after the last whole vector.
  const std::size_t vectors = samples.size() / 16 * 16;
  if (peak_of(samples.data(), static_cast<int>(vectors)) <= kMaxSample) samples = samples.subspan(vectors);
  for (float& sample : samples) sample = safe_sample(sample);
}

class CheckedDecoder final : public Decoder {
 public:
  CheckedDecoder(std::unique_ptr<Decoder> inner, AudioInfo info, std::string_view name)
      : inner_(std::move(inner)),
        info_(std::move(info)),
        name_(name),
        inner_warnings_(inner_->info().warnings.size()) {}

  const AudioInfo& info() const override { return info_; }

  Result<std::size_t> read(std::span<float> out) override {
    return read_with(out, [this](std::span<float> part) {
      auto frames = inner_->read(part);
      if (frames) make_finite(part.first(std::min(part.size(), *frames * info_.channels)));
      return frames;
    });
  }

  Result<std::size_t> read_16(std::span<std::int16_t> out) override {
    return read_with(out, [this](std::span<std::int16_t> part) { return inner_->read_16(part); });
  }

  Result<> seek(Frame frame) override {
    frame = std::clamp<Frame>(frame, 0, info_.frames);
    if (frame == position_ && !failed_) return {};
    position_ = frame;
    if (frame == info_.frames) return {};
    const auto sought = inner_->seek(frame);
    failed_ = !sought;
    if (failed_) return fail_in(name_, sought.error().message);
    return {};
  }

 private:
  template <class Sample, class Read>
  Result<std::size_t> read_with(std::span<Sample> out, Read read_part) {
    // Floats are read in pieces that are still in the cache when they are checked.
    const std::size_t piece = std::is_same_v<Sample, float> ? 32'768 / info_.channels : out.size();
    const std::size_t wanted = std::min<std::uint64_t>(out.size() / info_.channels, info_.frames - position_);
    std::size_t done = 0;
    while (done < wanted) {
      const std::size_t count = std::min(piece, wanted - done);
      const auto frames = read_part(out.subspan(done * info_.channels, count * info_.channels));
      failed_ = !frames || *frames > count;
      if (failed_) return fail_in(name_, frames ? "its decoder returned more frames than fit" : frames.error().message);
      if (*frames == 0) break;
      done += *frames;
      position_ += static_cast<Frame>(*frames);
    }
    for (const auto& warnings = inner_->info().warnings; inner_warnings_ < warnings.size(); ++inner_warnings_) {
      info_.warnings.push_back(message_in(name_, warnings[inner_warnings_]));
    }
    return done;
  }

  std::unique_ptr<Decoder> inner_;
  AudioInfo info_;
  std::string name_;
  /// How many of them `info_` has. Reading may come upon more.
  std::size_t inner_warnings_;
  Frame position_ = 0;
  /// The inner decoder's position is not known.
  bool failed_ = false;
};

}  // namespace

Result<> check_shape(std::int64_t rate, std::int64_t channels) {
  if (channels < 1 || channels > kMaxChannels) {
    return fail(fmt::format("it has {} channels, and Sori takes 1 to {}", channels, kMaxChannels));
  }
  if (rate < kMinClipRate || rate > kMaxClipRate) {
    return fail(fmt::format("its rate is {} Hz, and Sori takes {} to {}", rate, kMinClipRate, kMaxClipRate));
  }
  return {};
}

void tidy(AudioInfo& info) {
  info.speakers = checked_speakers(info.speakers, info.channels);
  if (info.loop) {
    const auto [start, end] = *info.loop;
    info.loop->end = std::min(end, info.frames);
    if (start < 0 || start >= info.loop->end) {
      info.warnings.push_back(
          fmt::format("its loop, from frame {} to {}, is not a part of its {} frames and is ignored", start,
                      end == kMaxClipFrames ? info.frames : end, info.frames));
      info.loop.reset();
    } else if (end > info.frames + 1 && end != kMaxClipFrames) {
      // One frame over is only a tool's other idea of where an end is.
      info.warnings.push_back(
          fmt::format("its loop ends at frame {}, past its {} frames, and is shortened", end, info.frames));
    }
  }
  std::erase_if(info.markers, [&](const Marker& marker) { return marker.frame < 0 || marker.frame > info.frames; });
  std::ranges::stable_sort(info.markers, {}, &Marker::frame);
  if (info.markers.size() > kMaxMarkers) {
    info.markers.resize(kMaxMarkers);
    info.warnings.push_back(fmt::format("only its first {} markers are kept", kMaxMarkers));
  }
  for (Marker& marker : info.markers) marker.name = printable(marker.name.substr(0, kMaxMarkerNameBytes));
}

Result<std::unique_ptr<Decoder>> checked_decoder(std::unique_ptr<Decoder> decoder, std::string_view name,
                                                 std::shared_ptr<const FileSurvey> survey) {
  AudioInfo info = decoder->info();
  if (auto shape = check_shape(info.rate, info.channels); !shape) return fail_in(name, shape.error().message);
  if (info.frames <= 0) return fail_in(name, "it has no audio");
  if (info.frames > kMaxClipFrames) {
    return fail_in(name, fmt::format("it claims {} frames, and Sori takes up to {}", info.frames, kMaxClipFrames));
  }
  tidy(info);
  info.format = printable(info.format);
  info.survey = std::move(survey);
  for (std::string& warning : info.warnings) warning = message_in(name, warning);
  return std::make_unique<CheckedDecoder>(std::move(decoder), std::move(info), name);
}

}  // namespace codec

Result<std::size_t> Decoder::read_16(std::span<std::int16_t> out) {
  const std::size_t channels = std::max(info().channels, 1);
  std::array<float, 4096> scratch;
  std::size_t done = 0;
  while (const std::size_t count = std::min(scratch.size() / channels, out.size() / channels - done)) {
    auto frames = read(std::span(scratch).first(count * channels));
    if (!frames) return frames;
    const auto part = std::span(scratch).first(std::min(*frames, count) * channels);
    codec::make_finite(part);
    std::ranges::transform(part, &out[done * channels], [](float sample) {
      return static_cast<std::int16_t>(std::lrint(std::clamp(sample * 32'768, -32'768.0F, 32'767.0F)));
    });
    done += *frames;
    if (*frames != count) break;
  }
  return done;
}

}  // namespace sori
