// What listing a very full engine takes, and what an inspector adds to the mixing.

#include "sori/inspector.hpp"

#include <fmt/core.h>

#include <optional>
#include <string>
#include <vector>

#include "sori/engine.hpp"
#include "support/timing.hpp"

namespace {

using sori::bench::best_of;
using sori::bench::cpu_seconds_of;

constexpr int kMany = 100'000;

void time_lists() {
  sori::Engine engine({.output = sori::Output::kOffline, .max_voices = kMany});
  const std::vector<float> audio(64, 0.001F);
  for (int i = 0; i < kMany; ++i)
    engine.play(engine.load_pcm(audio, {}, {.id = fmt::format("sound_{}", i)}).value(), {.loop = true});
  const sori::Inspector inspector(engine);
  std::vector<float> out(4096);
  engine.render(out);
  const std::vector<double> times = best_of(9, {[&] { return cpu_seconds_of([&] { inspector.sounds(); }); },
                                                [&] { return cpu_seconds_of([&] { inspector.parameters(); }); },
                                                [&] { return cpu_seconds_of([&] { inspector.voices(); }); }});
  fmt::print("100,000 sounds and voices: sounds() {:.1f} ms, parameters() {:.1f} ms, voices() {:.1f} ms\n",
             times[0] * 1e3, times[1] * 1e3, times[2] * 1e3);
}

void time_mixing() {
  sori::Engine engine({.output = sori::Output::kOffline});
  const sori::Sound sound = engine.load_pcm(std::vector<float>(48'000, 0.001F), {}).value();
  for (int i = 0; i < 256; ++i) engine.play(sound, {.loop = true});
  std::vector<float> second(96'000);
  const auto mix = [&](bool inspected) {
    const auto inspector = inspected ? std::optional(sori::Inspector(engine)) : std::nullopt;
    return cpu_seconds_of([&] { engine.render(second); });
  };
  const std::vector<double> times = best_of(50, {[&] { return mix(false); }, [&] { return mix(true); }});
  fmt::print("256 voices: {:.3f}% of a core, and {:.3f}% with an inspector\n", times[0] * 100, times[1] * 100);
}

}  // namespace

int main() {
  time_lists();
  time_mixing();
}
