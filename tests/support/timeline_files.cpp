#include "support/timeline_files.hpp"

#include <stdexcept>

#include "sori/decoder.hpp"
#include "sori/encoder.hpp"

namespace sori::test {

TimelineFiles::TimelineFiles() {
  Samples ramp(kRate);
  for (int i = 0; i < kRate; ++i) ramp[i] = static_cast<float>(i) / 65536;
  write_audio("level.wav", constant(0.25F, 2), 2);
  write_audio("ramp.wav", interleave({ramp, ramp}), 2);
  write_audio("tone.wav", sine(440, 1, kRate, 0.25), 1);
}

void TimelineFiles::write_audio(std::string_view name, std::span<const float> samples, int channels, int rate) const {
  const auto encoder = open_encoder(*this / name, {.rate = rate, .channels = channels}).value();
  encoder->write(samples).map_error([](const Error& error) { throw std::runtime_error(error.message); });
  encoder->finish().map_error([](const Error& error) { throw std::runtime_error(error.message); });
}

Samples TimelineFiles::read_audio(std::string_view name) const {
  const auto decoder = open_decoder(*this / name).value();
  Samples samples(decoder->info().frames * decoder->info().channels);
  samples.resize(decoder->read(samples).value() * decoder->info().channels);
  return samples;
}

}  // namespace sori::test
