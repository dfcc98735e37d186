#include "decode_file.hpp"

#include <fmt/core.h>

#include <vector>

#include "progress.hpp"

namespace sori::cli {

Result<std::unique_ptr<Decoder>> open_and_warn(const std::string& file) {
  auto decoder = open_decoder(file);
  if (decoder) {
    for (const std::string& warning : (*decoder)->info().warnings) fmt::print(stderr, "sori: warning: {}\n", warning);
  }
  return decoder;
}

Result<> decode_all(Decoder& decoder, const std::string& label,
                    const std::function<Result<>(std::span<const float>)>& take) {
  const AudioInfo& audio = decoder.info();
  Progress progress(label);
  std::vector<float> samples(std::size_t{8192} * audio.channels);
  for (std::size_t done = 0;;) {
    const auto frames = decoder.read(samples);
    if (!frames) return fail(frames.error());
    if (*frames == 0) return {};
    if (auto taken = take(std::span(samples).first(*frames * audio.channels)); !taken) return taken;
    done += *frames;
    progress.update(static_cast<double>(done) / static_cast<double>(audio.frames));
  }
}

}  // namespace sori::cli
