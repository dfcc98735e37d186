#include "render.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <optional>

#include "interrupt.hpp"
#include "plot.hpp"
#include "progress.hpp"
#include "report_line.hpp"
#include "sori/encoder.hpp"
#include "sori/engine.hpp"
#include "sori/save_file.hpp"
#include "sori/timeline.hpp"

namespace sori::cli {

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
  std::optional<FileDraft> picture;
  if (!request.plot.empty()) {
    auto draft = FileDraft::open(request.plot);
    if (!draft) return fail(draft.error());
    picture = std::move(*draft);
    plot.emplace(rate, channels, expected);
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
  return picture ? picture->commit() : Result<>();
}

}  // namespace sori::cli
