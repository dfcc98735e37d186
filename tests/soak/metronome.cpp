#include "metronome.hpp"

#include <fmt/core.h>

#include <cmath>

#include "faults.hpp"
#include "sori/song_clock.hpp"

namespace sori::soak {
namespace {

constexpr int kMetronomeRate = 44'100;
constexpr Seconds kMetronomeLoop{1};
constexpr Seconds kMetronomeBeat{0.5};
// A frame and a half. A step in 32.32 fixed point can be out by half a frame a day.
constexpr Seconds kMostDrift{1.5 / kMetronomeRate};

}  // namespace

// Under "music" and at the top priority, it is never the voice that is stolen.
Metronome::Metronome(Game& game)
    : game_(game),
      sound_(game.engine->load_pcm(make_samples(kMetronomeRate, 1), {.rate = kMetronomeRate}).value()),
      bus_(game.engine->add_bus("metronome", game.music).value()) {}

void Metronome::start() {
  Engine& engine = *game_.engine;
  // On a busy machine, the call may miss its frame.
  do {
    engine.stop(voice_);
    start_ = engine.earliest_frame() + engine.to_frames(Seconds(0.02));
    voice_ = engine.play(sound_, {.volume = 0.001F, .loop = true, .bus = bus_, .priority = kMaxPriority, .at = start_});
  } while (engine.earliest_frame() >= start_);
}

void Metronome::compare(const char* what, Frame frame, Seconds position, Seconds period) {
  const Frame rate = game_.engine->rate();
  const double expected = static_cast<double>((frame - start_) % rate) / static_cast<double>(rate);
  const Seconds error(std::abs(std::remainder(position.count() - expected, period.count())));
  worst_ = std::max(worst_, error);
  if (error <= kMostDrift) return;
  report_fault("drift", fmt::format("{} is {:.1f} us out, {} frames after the start", what, error.count() * 1e6,
                                    frame - start_));
}

void Metronome::check(const Notification& report) {
  if (report.state == VoiceState::kStopped) return report_fault("drift", "the metronome has stopped");
  compare("the voice", report.frame, report.position, kMetronomeLoop);
}

void Metronome::check_song_clock() {
  Engine& engine = *game_.engine;
  compare("the next beat", engine.song_clock().next_beat(), Seconds(0), kMetronomeBeat);
  // On a device, what is heard moves on between any two calls.
  if (!game_.backend) compare("song time", engine.frame(), engine.song_clock().time(), kMetronomeLoop);
}

}  // namespace sori::soak
