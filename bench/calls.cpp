// What a game pays besides mixing: calls, an idle engine, and memory.

#include <fmt/core.h>
#include <malloc.h>

#include <cmath>
#include <thread>

#include "support/openal.hpp"
#include "support/timing.hpp"

using namespace sori;
using namespace sori::bench;

namespace {

constexpr int kCalls = 256;
constexpr int kRounds = 400;

template <class Call>
double nanoseconds_each(Call&& call) {
  const double start = wall_seconds();
  for (int i = 0; i < kCalls; ++i) call(i);
  return (wall_seconds() - start) * 1e9 / kCalls;
}

// Bursts of plays, with the mixer running between them as it would in a game. Medians, since the machine interrupts.
void time_calls() {
  Engine audio({.output = Output::kManual});
  const Sound sound = audio.load_pcm(Workload().clips()[0].samples, {}, {.id = "noise"}).value();
  std::vector<float> out(2 * kPullFrames);
  std::vector<Voice> voices(kCalls);
  const auto pull = [&] { return cpu_seconds_of([&] { audio.render(out); }) * 1e9 / kCalls; };
  std::vector<double> play, by_id, start, volume, state;
  for (int round = 0; round < kRounds; ++round) {
    const auto options = [](int i) { return PlayOptions{.volume = 0.001F, .pan = static_cast<float>(i) / kCalls}; };
    if (round % 2 == 0) {
      play.push_back(nanoseconds_each([&](int i) { voices[i] = audio.play(sound, options(i)); }));
    } else {
      by_id.push_back(nanoseconds_each([&](int i) { voices[i] = audio.play("noise", options(i)); }));
    }
    const double first = pull();
    start.push_back(first - pull());
    volume.push_back(nanoseconds_each([&](int i) { audio.set_volume(voices[i], 0.002F); }));
    state.push_back(nanoseconds_each([&](int i) { audio.state(voices[i]); }));
    audio.stop(sound);
    for (int i = 0; i < 3; ++i) pull();
    while (audio.poll()) {
    }
  }

  double peer = HUGE_VAL;
  for (const OpenAl& library : OpenAl::all()) {
    OpenAlPlayer openal(library, {.voices = kCalls});
    const auto source_play = SORI_AL(library, alSourcePlay);
    std::vector<double> times;
    for (int round = 0; round < 50; ++round) {
      SORI_AL(library, alSourceStopv)(kCalls, openal.sources.data());
      openal.time(2);
      times.push_back(nanoseconds_each([&](int i) { source_play(openal.sources[i]); }));
    }
    peer = std::min(peer, quantile(times, 0.5));
  }
  fmt::print("| `play`, on the caller's thread | {:.0f} ns (alSourcePlay: {:.0f} ns) | 50 ns |\n", quantile(play, 0.5),
             peer);
  fmt::print("| The audio thread's share of a `play` | {:.0f} ns | |\n", quantile(start, 0.5));
  fmt::print("| `play` by id | {:.0f} ns | |\n", quantile(by_id, 0.5));
  fmt::print("| `set_volume` | {:.0f} ns | |\n", quantile(volume, 0.5));
  fmt::print("| `state` | {:.0f} ns | |\n", quantile(state, 0.5));
}

void time_idle() {
  SoriPlayer player({.voices = 0});
  const double per_frame = best_of(10, {[&] { return player.time(2000); }})[0];
  fmt::print("| Mixing with nothing playing | {:.4f}% of a core | near zero |\n", per_frame * kRate * 1e-7);
}

void time_idle_process() {
  const double before = wall_seconds();
  const Engine audio({.output = Output::kNone});
  const double start_up = wall_seconds() - before;
  const double start = process_seconds();
  std::this_thread::sleep_for(std::chrono::seconds(2));
  fmt::print("| An idle engine with no device, all threads | {:.2f}% of a core | near zero |\n",
             (process_seconds() - start) * 50);
  fmt::print("| Making the first engine | {:.0f} ms | |\n", start_up * 1e3);
}

double heap_bytes() { return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd); }

double bytes_with_voices(int count) {
  const double before = heap_bytes();
  Engine audio({.output = Output::kManual, .max_voices = count});
  const Sound sound = audio.load_pcm(std::vector<float>(100, 1e-4F), {}).value();
  std::vector<float> out(2 * kPullFrames);
  for (int i = 0; i < count; ++i) {
    audio.play(sound, {.loop = true});
    if (i % 1024 == 0) audio.render(out);
  }
  return heap_bytes() - before;
}

void measure_memory() {
  fmt::print("| Memory per voice | {:.0f} bytes | 512 bytes |\n",
             (bytes_with_voices(65'536) - bytes_with_voices(16'384)) / 49'152);
  Engine audio({.output = Output::kManual});
  const std::vector<std::int16_t> samples(1'000'000, 1);
  const double before = heap_bytes();
  audio.load_pcm(samples, {}).value();
  fmt::print("| Memory per 16-bit sample | {:.2f} bytes | 2 bytes |\n", (heap_bytes() - before) / 1e6);
}

}  // namespace

int main() {
  fmt::print("| Cost | Measured | Target |\n|---|--:|--:|\n");
  time_idle_process();
  time_idle();
  time_calls();
  measure_memory();
}
