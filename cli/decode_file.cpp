#include "decode_file.hpp"

#include <fmt/core.h>

#include <optional>
#include <vector>

#include "progress.hpp"

namespace sori::cli {
namespace {

void print_warnings(std::span<const std::string> warnings) {
  for (const std::string& warning : warnings) fmt::print(stderr, "sori: warning: {}\n", warning);
}

}  // namespace

Result<std::unique_ptr<Decoder>> open_and_warn(const std::string& file) {
  auto decoder = open_decoder(file);
  if (decoder) print_warnings((*decoder)->info().warnings);
  return decoder;
}

Result<> decode_all(Decoder& decoder, const std::string& label,
                    const std::function<Result<>(std::span<const float>)>& take) {
  const AudioInfo& audio = decoder.info();
  const std::size_t known_warnings = audio.warnings.size();
  std::optional<Progress> progress(label);
  std::vector<float> samples(std::size_t{8192} * audio.channels);
  for (std::size_t done = 0;;) {
    const auto frames = decoder.read(samples);
    if (!frames) return fail(frames.error());
    if (*frames == 0) break;
    if (auto taken = take(std::span(samples).first(*frames * audio.channels)); !taken) return taken;
    done += *frames;
    progress->update(static_cast<double>(done) / static_cast<double>(audio.frames));
  }
  progress.reset();
  print_warnings(std::span(audio.warnings).subspan(known_warnings));
  return {};
}

}  // namespace sori::cli
