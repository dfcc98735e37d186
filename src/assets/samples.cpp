#include "assets/samples.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace sori {

Result<Frame> read_frames(Decoder& decoder, const AudioInfo& info, std::byte* out, Frame frames) {
  const auto count = static_cast<std::size_t>(frames * info.channels);
  const auto read = info.fits_16_bits ? decoder.read_16({reinterpret_cast<std::int16_t*>(out), count})
                                      : decoder.read({reinterpret_cast<float*>(out), count});
  if (!read) return fail(read.error());
  return static_cast<Frame>(*read);
}

float estimate_level(const AudioInfo& info, const void* samples, Frame frames) {
  constexpr Frame kProbes = 128;
  constexpr double kGoldenRatio = 0.618033988749895;
  const auto count = static_cast<double>(frames * info.channels);
  double power = 0;
  for (Frame probe = 0; probe < kProbes; ++probe) {
    // Even steps could fall in time with a tone, or always on one channel.
    const double turns = static_cast<double>(probe) * kGoldenRatio;
    const auto i = static_cast<std::size_t>((turns - static_cast<double>(static_cast<Frame>(turns))) * count);
    const double sample = info.fits_16_bits ? static_cast<const std::int16_t*>(samples)[i] / 32768.0
                                            : static_cast<const float*>(samples)[i];
    power += sample * sample;
  }
  return static_cast<float>(std::clamp(std::sqrt(power / kProbes), 0.001, 1.0));
}

std::size_t copy_finite(std::span<const float> samples, float* out) {
  std::size_t bad = 0;
  for (const float sample : samples) {
    *out++ = safe_sample(sample);
    bad += std::isfinite(sample) ? 0 : 1;
  }
  return bad;
}

}  // namespace sori
