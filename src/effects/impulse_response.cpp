#include "effects/impulse_response.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/block.hpp"
#include "codec/read_all.hpp"
#include "dsp/resample.hpp"

namespace sori::fx {

Result<std::unique_ptr<Decoder>> open_impulse_response(std::string_view path, FileSystem& files,
                                                       std::span<const Codec> codecs) {
  auto reader = files.open(path);
  if (!reader) return fail(fmt::format("{}: {}", path, reader.error().message));
  auto decoder = open_decoder(std::move(*reader), path, codecs);
  if (!decoder) return decoder;
  const AudioInfo& info = (*decoder)->info();
  if (info.frames > Frame{kLongestResponseSeconds} * info.rate) {
    return fail(fmt::format("{}: it lasts {:.2f} s, and an impulse response can last at most {} s", path,
                            static_cast<double>(info.frames) / info.rate, kLongestResponseSeconds));
  }
  return decoder;
}

Result<ImpulseResponse> read_impulse_response(std::string_view path, FileSystem& files, std::span<const Codec> codecs) {
  const auto decoder = open_impulse_response(path, files, codecs);
  if (!decoder) return fail(decoder.error());
  const AudioInfo& info = (*decoder)->info();
  ImpulseResponse response{info.rate, std::vector<std::vector<float>>(info.channels)};
  const Result<> read = read_all(**decoder, [&](std::span<const float> samples) {
    for (int c = 0; c < info.channels; ++c) {
      for (std::size_t i = c; i < samples.size(); i += info.channels) response.channels[c].push_back(samples[i]);
    }
    return Result<>();
  });
  if (!read) return fail(read.error());
  if (response.channels[0].empty()) return fail(fmt::format("{}: it has no audio", path));
  return response;
}

std::vector<float> resample_response(std::span<const float> response, int from_rate, int to_rate) {
  if (from_rate == to_rate) return {response.begin(), response.end()};
  const double step = static_cast<double>(from_rate) / to_rate;
  const double stretch = std::max(1.0, step);
  const SincTable table(64 * static_cast<int>(std::ceil(stretch)), 7, 0.48 / stretch, 9);

  // The filter rings for `lead` frames before the response starts, and as long after it ends.
  const auto lead = static_cast<std::size_t>(table.taps() / (2 * step));
  const std::size_t frames =
      static_cast<std::size_t>(std::ceil(static_cast<double>(response.size()) / step)) + 2 * lead;
  std::vector<float> out((frames / kBlockFrames + 1) * kBlockFrames);
  std::vector<float> source(static_cast<std::size_t>(static_cast<double>(out.size()) * step) + 3 * table.taps());
  std::ranges::copy(response, source.begin() + table.taps() + table.history());

  Sweep sweep{.step = static_cast<std::uint64_t>(std::llround(step * kOneFrame))};
  sweep.position = table.taps() * kOneFrame - lead * sweep.step;
  for (std::size_t i = 0; i < out.size(); i += kBlockFrames) {
    resample(source.data(), sweep, table, &out[i], kBlockFrames);
    sweep.position = sweep.position_after(kBlockFrames);
  }
  // Nothing can sound before the start. Dropping that ringing would change the level, so it is mirrored instead.
  for (std::size_t i = 1; i <= lead; ++i) out[lead + i] += out[lead - i];
  out.resize(frames);
  out.erase(out.begin(), out.begin() + static_cast<std::ptrdiff_t>(lead));
  // More samples a second add up to more gain.
  for (float& sample : out) sample *= static_cast<float>(step);
  return out;
}

}  // namespace sori::fx
