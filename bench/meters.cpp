// What hosting effects and listening to a bus cost the audio thread, and what a reading costs the game.

#include <fmt/core.h>

#include <functional>
#include <sori/sori.hpp>

#include "support/timing.hpp"
#include "support/workload.hpp"

using namespace sori;
using namespace sori::bench;

namespace {

constexpr int kBlocks = 256;
constexpr int kRounds = 40;

struct Nothing final : Effect {
  void prepare(int /*rate*/, int /*max_channels*/) override {}
  void process(const EffectBlock& /*block*/) override {}
};

// One stereo engine with a looping voice on "sfx", which has a buffer of its own.
struct Setup {
  Setup() {
    static_cast<void>(audio.meter(sfx));
    audio.play(audio.load_pcm(Workload().clips()[0].samples, {}).value(), {.volume = 0.1F, .loop = true});
  }

  double nanoseconds_a_block() {
    const double seconds = cpu_seconds_of([&] { audio.render(out); });
    // In place of the time that would pass in a game.
    for (Meter& meter : meters) meter.levels();
    return seconds * 1e9 / kBlocks;
  }

  Engine audio{{.output = Output::kManual}};
  Bus sfx = audio.bus("sfx");
  std::vector<Meter> meters;
  std::vector<float> out = std::vector<float>(2 * kBlocks * kEffectFrames);
};

void time_audio_thread() {
  constexpr int kEach = 16;
  Setup plain, hosting, bypassed, metered, silent;
  for (int i = 0; i < kEach; ++i) {
    hosting.audio.add_effect(hosting.sfx, std::make_unique<Nothing>()).value();
    bypassed.audio.add_effect(bypassed.sfx, Reverb{}, {.bypassed = true}).value();
    metered.meters.push_back(metered.audio.meter(metered.sfx));
    silent.audio.add_effect(silent.audio.add_bus(fmt::format("room {}", i)).value(), Reverb{}).value();
  }
  std::vector<std::function<double()>> runs;
  for (Setup* setup : {&plain, &hosting, &bypassed, &metered, &silent}) {
    runs.emplace_back([setup] { return setup->nanoseconds_a_block(); });
  }
  const std::vector<double> times = best_of(kRounds, runs);
  const char* const names[] = {"Hosting an effect", "A bypassed effect", "A meter", "A silent bus with a reverb"};
  fmt::print("| On the audio thread | For each stereo block of 2.7 ms |\n|---|---|\n");
  for (int i = 0; i < 4; ++i) fmt::print("| {} | {:.0f} ns |\n", names[i], (times[i + 1] - times[0]) / kEach);
}

void time_readings() {
  Engine audio({.output = Output::kManual});
  audio.play(audio.load_pcm(Workload().clips()[0].samples, {}).value(), {.volume = 0.1F, .loop = true});
  Meter meter = audio.meter(audio.bus("master"));
  LoudnessMeter loudness = audio.loudness_meter(audio.bus("master"));
  std::vector<float> out(2 * 800);
  const auto after_a_frame = [&](const std::function<void()>& read) -> std::function<double()> {
    return [&, read] {
      std::vector<double> times;
      for (int frame = 0; frame < 30; ++frame) {
        audio.render(out);
        times.push_back(cpu_seconds_of(read) * 1e6);
        meter.waveform(0);
        loudness.read();
      }
      return quantile(times, 0.5);
    };
  };
  const std::vector<double> times =
      best_of(10, {after_a_frame([&] { meter.levels(); }), after_a_frame([&] { meter.spectrum(); }),
                   after_a_frame([&] { meter.bands(32); }), after_a_frame([&] { meter.waveform(); }),
                   after_a_frame([&] { loudness.read(); })});
  const char* const names[] = {"levels()", "spectrum()", "bands(32)", "waveform()", "LoudnessMeter::read()"};
  fmt::print("\n| On the game's thread | Each time, at 60 a second |\n|---|---|\n");
  for (int i = 0; i < 5; ++i) fmt::print("| `{}` | {:.0f} µs |\n", names[i], times[i]);
}

}  // namespace

int main() {
  time_audio_thread();
  time_readings();
}
