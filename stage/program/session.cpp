#include "stage/program/session.hpp"

#include <SDL_filesystem.h>

#include <cmath>

#include "cli/interrupt.hpp"
#include "cli/progress.hpp"
#include "sori/encoder.hpp"
#include "sori/save_file.hpp"
#include "stage/frame/rasteriser.hpp"
#include "stage/frame/simulation.hpp"
#include "stage/frame/window.hpp"
#include "stage/program/scenes.hpp"

namespace sori::stage {
namespace {

Result<Bitmap> simulate(const Session& session, StageOptions options) {
  cli::catch_interrupts();
  options.unattended = true;
  Simulation simulation(std::move(options));
  if (const Result<> started = simulation.stage().start(session.scene, session.arguments); !started)
    return fail(started.error());
  cli::Progress progress("Simulating");
  const double total = std::round(*session.seconds * kRecordingRate);
  constexpr double kStepFrames = 1.0 * kRecordingRate / kUpdateRate;
  for (double done = 0; done < total && !simulation.stage().has_quit(); done += kStepFrames) {
    if (cli::interrupted()) return fail("interrupted, so nothing was written");
    progress.update(done / total);
    simulation.step(Seconds(std::min(total - done, kStepFrames) / kRecordingRate));
  }
  return simulation.stage().outcome().map([&] { return session.screenshot.empty() ? Bitmap() : simulation.picture(); });
}

Result<Bitmap> show(const Session& session, StageOptions options) {
  const auto window = open_window();
  if (!window)
    return fail(window.error().message + "\nTo run without one, give --seconds N, with --record or --screenshot.");
  const std::unique_ptr<char, void (*)(void*)> settings(SDL_GetPrefPath("", "sori-stage"), SDL_free);
  if (settings) options.settings = settings.get();
  if (options.listener) options.audio.channels = 2;
  Stage stage(std::move(options));
  return stage.start(session.scene, session.arguments).and_then([&] {
    run(stage, **window);
    Bitmap last;
    if (!session.screenshot.empty()) rasterise(stage.render((*window)->size()), last);
    return stage.outcome().map([&] { return last; });
  });
}

}  // namespace

Result<> run_session(const Session& session) {
  // Found out only at the end, a bad path would cost the whole session.
  if (!session.screenshot.empty()) {
    if (const auto trial = FileDraft::open(session.screenshot); !trial) return fail(trial.error());
  }
  StageOptions options{.scenes = all_scenes()};
  std::unique_ptr<Encoder> recording;
  Result<> recorded;
  if (!session.record.empty()) {
    auto opened = open_encoder(session.record, {.rate = kRecordingRate, .channels = 2});
    if (!opened) return fail(opened.error());
    recording = std::move(*opened);
    options.listener = [&](const TapBlock& block) {
      if (recorded) recorded = recording->write(block.samples);
    };
  }
  const Result<Bitmap> picture = (session.seconds ? simulate : show)(session, std::move(options));
  if (!picture) return fail(picture.error());
  return recorded
      .and_then([&] { return session.screenshot.empty() ? Result<>() : picture->save_png(session.screenshot); })
      .and_then([&] { return recording ? recording->finish() : Result<>(); });
}

}  // namespace sori::stage
