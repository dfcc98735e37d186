// What a game pays besides mixing: calls, an idle engine, and memory.

#include <fmt/core.h>
#include <malloc.h>

#include <cmath>
#include <thread>

#include "capi/guard.hpp"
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

struct CallTimes {
  std::vector<double> play, by_id, start, position, volume, state;
};

// The same calls in each language. Both work on one engine, which C++ reaches inside C's.
struct ThroughCpp {
  Engine& audio;
  Sound sound = audio.find_sound("noise");

  static PlayOptions options(float pan) { return {.volume = 0.001F, .pan = pan}; }
  Voice play(float pan) { return audio.play(sound, options(pan)); }
  Voice play_by_id(float pan) { return audio.play("noise", options(pan)); }
  void set_position(Voice voice, float x) { audio.set_position(voice, {x, 0, -1}); }
  void set_volume(Voice voice) { audio.set_volume(voice, 0.002F); }
  void state(Voice voice) { audio.state(voice); }
};

struct ThroughC {
  sori_engine* audio;
  sori_sound sound = sori_find_sound(audio, "noise");

  static sori_play_options quiet(float pan) {
    sori_play_options options = sori_play_options_defaults();
    options.volume = 0.001F;
    options.pan = pan;
    return options;
  }
  sori_voice play(float pan) {
    const sori_play_options options = quiet(pan);
    return sori_play(audio, sound, &options);
  }
  sori_voice play_by_id(float pan) {
    const sori_play_options options = quiet(pan);
    return sori_play_named(audio, "noise", &options);
  }
  void set_position(sori_voice voice, float x) { sori_set_position(audio, voice, x, 0, -1); }
  void set_volume(sori_voice voice) { sori_set_volume(audio, voice, 0.002F, 0, SORI_NOW); }
  void state(sori_voice voice) { sori_get_state(audio, voice); }
};

// A burst of each call, with the mixer running between them as it would in a game.
template <class Language>
void time_round(Engine& audio, Language calls, bool by_id, CallTimes& times) {
  std::vector<float> out(2 * kPullFrames);
  std::vector<decltype(calls.play(0))> voices(kCalls);
  const auto pull = [&] { return cpu_seconds_of([&] { audio.render(out); }) * 1e9 / kCalls; };
  const auto share = [](int i) { return static_cast<float>(i) / kCalls; };
  if (by_id) {
    times.by_id.push_back(nanoseconds_each([&](int i) { voices[i] = calls.play_by_id(share(i)); }));
  } else {
    times.play.push_back(nanoseconds_each([&](int i) { voices[i] = calls.play(share(i)); }));
  }
  const double first = pull();
  times.start.push_back(first - pull());
  times.volume.push_back(nanoseconds_each([&](int i) { calls.set_volume(voices[i]); }));
  times.state.push_back(nanoseconds_each([&](int i) { calls.state(voices[i]); }));
  // The first position makes a voice a 3D one. A game pays for those that follow.
  for (const auto voice : voices) calls.set_position(voice, 0);
  pull();
  times.position.push_back(nanoseconds_each([&](int i) { calls.set_position(voices[i], share(i)); }));
  audio.stop(audio.find_sound("noise"));
  for (int i = 0; i < 3; ++i) pull();
  while (audio.poll()) {
  }
}

// Medians, since the machine interrupts.
void time_calls() {
  sori_engine both({.output = Output::kManual});
  Engine& audio = both.audio;
  audio.load_pcm(Workload().clips()[0].samples, {}, {.id = "noise"}).value();
  CallTimes cpp, c;
  for (int round = 0; round < kRounds; ++round) {
    time_round(audio, ThroughCpp{audio}, round % 2 == 1, cpp);
    time_round(audio, ThroughC{&both}, round % 2 == 1, c);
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
  fmt::print("| `play`, on the caller's thread | {:.0f} ns (alSourcePlay: {:.0f} ns) | 50 ns |\n",
             quantile(cpp.play, 0.5), peer);
  const auto row = [](const char* name, const std::vector<double>& times) {
    fmt::print("| {} | {:.0f} ns | |\n", name, quantile(times, 0.5));
  };
  row("The same from C", c.play);
  row("The audio thread's share of a `play`", cpp.start);
  for (const auto& [name, times] : {std::pair("`play` by id", &CallTimes::by_id),
                                    {"`set_position`", &CallTimes::position},
                                    {"`set_volume`", &CallTimes::volume},
                                    {"`state`", &CallTimes::state}}) {
    row(name, cpp.*times);
    row("The same from C", c.*times);
  }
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

double bytes_with_voices(int count, std::optional<Vec3> position) {
  const double before = heap_bytes();
  Engine audio({.output = Output::kManual, .max_voices = count});
  const Sound sound = audio.load_pcm(std::vector<float>(100, 1e-4F), {}).value();
  std::vector<float> out(2 * kPullFrames);
  for (int i = 0; i < count; ++i) {
    audio.play(sound, {.loop = true, .position = position});
    if (i % 1024 == 0) audio.render(out);
  }
  return heap_bytes() - before;
}

void measure_memory() {
  const auto per_voice = [](std::optional<Vec3> position) {
    return (bytes_with_voices(65'536, position) - bytes_with_voices(16'384, position)) / 49'152;
  };
  fmt::print("| Memory per voice, without and with a position | {:.0f} and {:.0f} bytes | 512 bytes |\n", per_voice({}),
             per_voice(Vec3{}));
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
