#include "render.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <optional>
#include <random>
#include <system_error>

#include "interrupt.hpp"
#include "plot.hpp"
#include "progress.hpp"
#include "report_line.hpp"
#include "sori/encoder.hpp"
#include "sori/engine.hpp"
#include "sori/timeline.hpp"

namespace sori::cli {
namespace {

// Made before the render, so that a bad path is found at once, and moved into place after the audio is safe.
class PictureFile {
 public:
  explicit PictureFile(const std::string& path)
      : path_(path), draft_(fmt::format("{}.{:08x}.part", path, std::random_device()())) {}
  ~PictureFile() {
    std::error_code ignored;
    std::filesystem::remove(draft_, ignored);
  }
  PictureFile(const PictureFile&) = delete;
  PictureFile& operator=(const PictureFile&) = delete;

  Result<> write(std::string_view bytes) {
    std::error_code ignored;
    if (std::filesystem::is_directory(path_, ignored)) return failure(std::make_error_code(std::errc::is_a_directory));
    std::ofstream file(draft_, std::ios::binary);
    file << bytes;
    file.close();
    return file ? Result<>() : failure({errno, std::generic_category()});
  }

  Result<> keep() {
    std::error_code error;
    std::filesystem::rename(draft_, path_, error);
    return error ? failure(error) : Result<>();
  }

 private:
  Result<> failure(std::error_code error) const {
    return fail(fmt::format("{}: it cannot be written: {}", path_, error.message()));
  }

  std::string path_;
  std::string draft_;
};

}  // namespace

Result<> render(const RenderRequest& request) {
  auto timeline = Timeline::open(request.timeline,
                                 {.output = Output::kOffline,
                                  .rate = request.rate.value_or(Config().rate),
                                  .channels = request.channels.value_or(2)},
                                 [&](const VoiceReport& report) { print_report(report, request.why); });
  if (!timeline) return fail(timeline.error());
  const int rate = timeline->engine().rate();
  const int channels = timeline->engine().channels();
  if (request.rate.value_or(rate) != rate || request.channels.value_or(channels) != channels) {
    return fail(fmt::format("{}: it was recorded at {} Hz with {} channels, and renders only so", request.timeline,
                            rate, channels));
  }
  if (request.hrtf) timeline->engine().set_hrtf(true);
  const Seconds expected = timeline->expected_length();

  // No signal may leave half-written files behind. A reader of the reports that goes away is an error below.
  catch_interrupts();
#ifdef SIGPIPE
  std::signal(SIGPIPE, SIG_IGN);
#endif
  const auto encoder = open_encoder(request.out, {.rate = rate, .channels = channels});
  if (!encoder) return fail(encoder.error());
  std::optional<Plot> plot;
  std::optional<PictureFile> picture;
  if (!request.plot.empty()) {
    plot.emplace(rate, channels, expected);
    if (auto made = picture.emplace(request.plot).write({}); !made) return made;
  }

  Progress progress("Rendering");
  const auto take = [&](std::span<const float> samples) -> Result<> {
    if (interrupted()) return fail(request.out + ": interrupted, so it was not written");
    progress.update(std::min(timeline->position() / std::max(expected, kDeclick), 1.0));
    if (plot) plot->add(samples);
    return (*encoder)->write(samples);
  };
  if (auto rendered = timeline->render(take, request.block); !rendered) return rendered;
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    return fail(request.out + ": it was not written, because the reports could not go to standard output");
  }

  if (plot) {
    const std::string title = std::filesystem::path(request.out).filename().string();
    if (auto drawn = picture->write(plot->png(title)); !drawn) return drawn;
  }
  if (auto finished = (*encoder)->finish(); !finished) return finished;
  return picture ? picture->keep() : Result<>();
}

}  // namespace sori::cli
