#pragma once

#include <atomic>
#include <memory>
#include <memory_resource>
#include <mutex>
#include <vector>

#include "ear.hpp"
#include "game_files.hpp"
#include "pool.hpp"
#include "sori/engine.hpp"

namespace sori::soak {

class FlakyBackend;

/// The name of every effect of the game's own, which alone may give samples that are not finite.
inline constexpr const char* kOwnEffect = "own";

/// Counts the bytes that an engine has taken through Config::memory.
class CountedMemory final : public std::pmr::memory_resource {
 public:
  std::size_t bytes() const { return bytes_.load(std::memory_order_relaxed); }
  void* newest() const { return newest_.load(std::memory_order_relaxed); }

 private:
  void* do_allocate(std::size_t size, std::size_t alignment) override;
  void do_deallocate(void* block, std::size_t size, std::size_t alignment) override;
  bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

  std::atomic<std::size_t> bytes_{0};
  std::atomic<void*> newest_{nullptr};
};

/// An engine, and what the threads that call it share.
struct Game {
  Game(const GameFiles& its_files, Config config);
  /// Reports whatever outlives the engine.
  ~Game();

  /// Lets the engine run: by rendering, or on a device by waiting.
  void pass(Seconds time);

  const GameFiles& files;
  Ear ear;
  CountedMemory memory;
  /// Each generator and effect of the game's own holds a copy.
  const std::shared_ptr<int> lent = std::make_shared<int>();
  /// Null unless the output is a device.
  std::shared_ptr<FlakyBackend> backend;
  std::unique_ptr<Engine> engine;

  /// The buses that any call may take. "master" and "music", above the metronome, are not among them.
  std::vector<Bus> buses;
  Bus master;
  Bus music;
  /// Whether calls must leave the metronome's course alone, and so may not stop or pause the buses above it.
  bool keeps_time = true;
  /// Whether calls may ask for what takes hours or never comes.
  bool wild = false;

  Pool<Voice, 48> voices;
  Pool<Sound, 16> sounds;
  Pool<Emitter, 6> emitters;
  Pool<Zone, 3> zones;
  Pool<EffectId, 4> effects;
  Pool<Ticket, 16> tickets;

 private:
  void log(std::string_view message);

  std::recursive_mutex log_mutex_;
  Engine* log_calls_ = nullptr;
  std::vector<float> rendered_;
};

}  // namespace sori::soak
