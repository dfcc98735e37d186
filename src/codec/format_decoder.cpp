#include "codec/format_decoder.hpp"

#include <algorithm>
#include <array>

namespace sori::codec {
namespace {

template <class Sample>
void reorder(std::span<Sample> samples, std::span<const int> order) {
  std::array<Sample, kMaxChannels> frame{};
  for (std::size_t at = 0; at < samples.size(); at += order.size()) {
    std::copy_n(&samples[at], order.size(), frame.begin());
    for (std::size_t channel = 0; channel < order.size(); ++channel) samples[at + channel] = frame[order[channel]];
  }
}

/// CheckedDecoder keeps reads and seeks within the length.
class CompleteDecoder final : public Decoder {
 public:
  CompleteDecoder(std::unique_ptr<Source> source, std::unique_ptr<FormatDecoder> format)
      : source_(std::move(source)), format_(std::move(format)) {}

  const AudioInfo& info() const override { return format_->info; }

  Result<std::size_t> read(std::span<float> out) override {
    if (!info().fits_16_bits) return decode(out);
    std::array<std::int16_t, 8192> scratch;
    const std::size_t step = scratch.size() - scratch.size() % info().channels;
    for (std::size_t at = 0; at < out.size(); at += step) {
      const auto part = std::span(scratch).first(std::min(step, out.size() - at));
      if (auto decoded = decode(part); !decoded) return decoded;
      std::ranges::transform(part, &out[at], [](std::int16_t sample) { return static_cast<float>(sample) / 32'768; });
    }
    return out.size() / info().channels;
  }

  Result<std::size_t> read_16(std::span<std::int16_t> out) override {
    return info().fits_16_bits ? decode(out) : Decoder::read_16(out);
  }

  Result<> seek(Frame frame) override {
    format_->seek(frame);
    if (source_->error()) return fail(*source_->error());
    return {};
  }

 private:
  template <class Sample>
  Result<std::size_t> decode(std::span<Sample> out) {
    const std::size_t frames = out.size() / info().channels;
    const std::size_t decoded = format_->decode(out.data(), frames);
    if (source_->error()) return fail(*source_->error());
    // Damage at the very end is silence, as it is anywhere else.
    std::ranges::fill(out.subspan(decoded * info().channels), Sample{});
    if (format_->met_damage || decoded < frames) warn_of_damage();
    if (!format_->order.empty()) reorder(out, format_->order);
    return frames;
  }

  void warn_of_damage() {
    std::vector<std::string>& warnings = format_->info.warnings;
    const auto tells = [](const std::string& warning) { return warning == kDamaged || warning == kCutShort; };
    if (std::ranges::none_of(warnings, tells)) warnings.emplace_back(kDamaged);
  }

  std::unique_ptr<Source> source_;
  std::unique_ptr<FormatDecoder> format_;
};

}  // namespace

std::unique_ptr<Decoder> complete_decoder(std::unique_ptr<Source> source, std::unique_ptr<FormatDecoder> format) {
  return std::make_unique<CompleteDecoder>(std::move(source), std::move(format));
}

}  // namespace sori::codec
