#include "sabotage.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <limits>
#include <string>
#include <thread>

namespace sori::soak {
namespace {

// Counts on the audio thread, with no care for who else does.
struct Careless final : Generator {
  PcmFormat format() const override { return {}; }
  std::size_t generate(std::span<float>) override {
    ++count;
    has_counted.store(true, std::memory_order_relaxed);
    return 0;
  }

  int count = 0;
  std::atomic<bool> has_counted = false;
};

}  // namespace

void sabotage(std::string_view name, Game& game, Voice metronome) {
  Engine& engine = *game.engine;
  if (name == "race") {
    const auto careless = std::make_shared<Careless>();
    engine.play(careless, {.bus = engine.bus("metronome"), .priority = kMaxPriority});
    // Counting first would be in order with the audio thread, through the next call. A relaxed wait orders nothing.
    for (int i = 0; i < 5000 && !careless->has_counted.load(std::memory_order_relaxed); ++i)
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    ++careless->count;
  }
  for (int i = 0; name == "lost" && i < 10; ++i) static_cast<void>(new std::string(99, 'x'));
  if (name == "leak") static_cast<void>(engine.load_pcm(make_samples(100, 1), {}));
  for (int i = 0; name == "growth" && i < 5000; ++i)
    engine.tag(std::to_string(engine.frame()) + "/" + std::to_string(i));
  if (name == "stuck") {
    const Sound sound = engine.load_pcm(make_samples(100, 1), {}).value();
    engine.pause(engine.play(sound, {.bus = engine.bus("metronome"), .priority = kMaxPriority}));
  }
  if (name == "nan") game.ear.hear(std::array{0.5F, std::numeric_limits<float>::quiet_NaN(), 0.5F});
  if (name == "poison") {
    const Sound sound = engine.load_pcm(make_samples(1000, 1), {}).value();
    std::fill_n(static_cast<float*>(game.memory.newest()), 1000, std::numeric_limits<float>::quiet_NaN());
    engine.play(sound, {.bus = engine.bus("metronome"), .priority = kMaxPriority});
  }
  if (name == "loud") game.ear.hear(std::array{0.5F, -1.01F});
  if (name == "silence") engine.mute(engine.bus("probe"));
  if (name == "drift") engine.set_pitch(metronome, 1.0001F);
}

}  // namespace sori::soak
