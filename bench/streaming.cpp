// Many streams in real time, alone and during a preload, and the memory of a long one.

#include <fmt/core.h>
#include <malloc.h>

#include <algorithm>
#include <thread>

#include "sori/engine.hpp"
#include "support/audio_files.hpp"
#include "support/timing.hpp"

namespace sori::bench {
namespace {

using namespace std::chrono_literals;

constexpr int kStreams = 64;

// Calls `meanwhile` every few milliseconds while the engine plays, and prints a row.
void watch(Engine& engine, const char* scene, const std::function<void()>& meanwhile) {
  const double start = wall_seconds();
  const double cpu = process_seconds();
  const Frame first = engine.frame();
  const std::uint64_t underruns = engine.stats().stream_underruns;
  std::size_t most_bytes = 0;
  while (wall_seconds() < start + 6) {
    meanwhile();
    most_bytes = std::max(most_bytes, engine.stats().stream_bytes);
    std::this_thread::sleep_for(5ms);
  }
  const Stats stats = engine.stats();
  fmt::print("| {} | {} | {:.1f} s | {} | {} | {:.2f} |\n", scene, stats.heard_voices,
             static_cast<double>(engine.frame() - first) / engine.rate(), stats.stream_underruns - underruns,
             most_bytes / kStreams / 1024, (process_seconds() - cpu) / (wall_seconds() - start));
}

void many_streams(AudioFiles& files) {
  Engine engine({.output = Output::kNone});
  const std::string music = files.make("music.ogg", 8);
  const std::string effect = files.make("effect.ogg", 1);
  const Tag streams = engine.tag("streams");
  for (int i = 0; i < kStreams; ++i) {
    const SoundSettings settings{.volume = 0.02F, .loop = true};
    engine.add_to_tag(streams, engine.load(files.copy(music), {.hold = Hold::kStreamed, .settings = settings}).value());
  }
  std::vector<std::string> effects(1000);
  for (std::string& path : effects) path = files.copy(effect);

  fmt::print(
      "| Stereo Vorbis streams | Heard | Played | Underruns (target 0) | Most KB a stream (target 256) | Cores busy "
      "|\n");
  fmt::print("|---|---|---|---|---|---|\n");
  engine.play(streams);
  watch(engine, "Started together", [] {});
  const Tag level = engine.tag("level");
  watch(engine, "While 1,000 files preload, again and again", [&] {
    if (!engine.progress(level).done()) return;
    engine.unload(level);
    for (const std::string& path : effects) engine.add_to_tag(level, engine.declare(path));
    engine.preload(level);
  });
}

// All that the process has allocated, so the decoder's own memory counts too.
std::size_t heap_bytes() {
  const struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

std::size_t kilobytes_to_stream(const std::string& path) {
  Engine engine({.output = Output::kOffline});
  std::vector<float> out(2 * engine.rate());
  engine.render(out);
  const std::size_t before = heap_bytes();
  const Sound sound = engine.load(path, {.hold = Hold::kStreamed}).value();
  const Voice voice = engine.play(sound);
  std::size_t most = 0;
  for (int tenth = 0; tenth < 10; ++tenth) {
    engine.seek(voice, engine.info(sound).value().length() * tenth / 10);
    engine.render(out);
    most = std::max(most, heap_bytes() - before);
  }
  return most / 1024;
}

void long_streams(const AudioFiles& files) {
  fmt::print(
      "\n| Heap to load and play, 8 kHz mono | One minute, KB | One hour, KB (target: the same) |\n|---|---|---|\n");
  for (const std::string format : {"wav", "flac", "ogg"}) {
    const std::size_t minute = kilobytes_to_stream(files.make("minute." + format, 60, 1, 8000));
    const std::size_t hour = kilobytes_to_stream(files.make("hour." + format, 3600, 1, 8000));
    fmt::print("| {} | {} | {} |\n", format, minute, hour);
  }
}

}  // namespace
}  // namespace sori::bench

int main() {
  sori::bench::AudioFiles files;
  sori::bench::many_streams(files);
  sori::bench::long_streams(files);
}
