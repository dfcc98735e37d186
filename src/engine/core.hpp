#pragma once

#include <atomic>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "assets/clip_store.hpp"
#include "base/logger.hpp"
#include "base/short_mutex.hpp"
#include "device/mix_source.hpp"
#include "engine/buses/routing.hpp"
#include "engine/commands/dispatcher.hpp"
#include "engine/design/player.hpp"
#include "engine/group_book.hpp"
#include "engine/library.hpp"
#include "engine/reports/fate_log.hpp"
#include "engine/reports/inbox.hpp"
#include "engine/voices/voice_book.hpp"
#include "engine/world/world_book.hpp"
#include "mixer/mixer.hpp"
#include "mixer/renderer.hpp"
#include "sori/engine.hpp"
#include "sori/host_clock.hpp"

namespace sori {

class BankWatch;
class Racks;
struct MixStates;
class EngineOutput;
class Recorder;
class MusicBook;

/// The parts of an engine. The audio thread comes in through pull(), and touches only the mixer and the renderer.
struct EngineCore final : MixSource {
  /// The short lock that callers share. What must not happen under it, logging and freeing clips, happens as it opens.
  class Lock {
   public:
    explicit Lock(EngineCore& core) : core_(core) { core.mutex_.lock(); }
    ~Lock() { core_.has_chores_ ? core_.unlock_and_do_chores() : core_.mutex_.unlock(); }
    Lock(const Lock&) = delete;
    Lock& operator=(const Lock&) = delete;

   private:
    EngineCore& core_;
  };

  explicit EngineCore(Config wanted);
  ~EngineCore() override;

  void pull(std::span<float> out, int channels) override;

  // Under the lock.

  /// Takes in what the mixer has reported.
  void collect();
  /// Logs an error once the lock is open.
  void complain(std::string message);
  /// Drops it once the lock is open.
  void discard(std::shared_ptr<const void> thing);
  /// Frees a sound or an emitter that nothing uses any more.
  void free_group(std::uint32_t index);
  /// Takes back a use of an emitter, if it is not kNoIndex.
  void leave_emitter(std::uint32_t index);

  Logger logger;
  const Config config;
  ClipStore store;
  Mixer mixer;
  Renderer renderer;
  std::atomic<float> cpu_load{0};

  // Under the lock.
  GroupBook groups;
  VoiceBook voices;
  Dispatcher dispatcher;
  Library library;
  Routing routing;
  WorldBook world;
  DesignPlayer design_player;
  FateLog fates;
  /// Null until a bank is watched.
  std::shared_ptr<BankWatch> bank_watch;
  Inbox inbox;
  std::unique_ptr<MusicBook> music;
  std::unique_ptr<MixStates> mix_states;
  std::unique_ptr<Racks> racks;
  /// Null without Config::record.
  std::unique_ptr<Recorder> recorder;
  std::uint64_t stolen_voices = 0;
  std::uint64_t late_voices = 0;

  std::unique_ptr<EngineOutput> output;

 private:
  void unlock_and_do_chores();
  void receive(const Event& event);
  void report_spoilt_blocks();
  HostTime serve();

  ShortMutex mutex_;
  bool has_chores_ = false;
  std::vector<std::string> complaints_;
  std::vector<std::shared_ptr<const void>> discarded_;
  std::uint64_t spoilt_blocks_reported_ = 0;

  // Audio thread.
  std::chrono::steady_clock::duration busy_{};
  std::size_t busy_frames_ = 0;

  std::unique_ptr<Repeater> service_;
};

EngineCore& core_of(const Engine& engine);

}  // namespace sori
