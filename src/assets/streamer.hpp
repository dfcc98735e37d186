#pragma once

#include <atomic>
#include <cstdint>
#include <list>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "assets/stream.hpp"
#include "base/logger.hpp"

namespace sori {

/// Keeps every stream supplied, the most urgent first. Its threads start with the first stream and sleep until a voice
/// asks for something. An offline one has no threads, and works inside the voice's own calls.
class Streamer {
 public:
  /// This many paused, virtual or waiting voices keep their pages and files: those that came to rest last.
  static constexpr std::size_t kMaxResting = 64;

  Streamer(bool offline, std::pmr::memory_resource* memory, const Logger& logger);
  ~Streamer();

  std::shared_ptr<Feed> open(std::shared_ptr<const PagedClip> clip, const Demand& first);

  std::size_t bytes() const { return memory_.bytes(); }

  // For streams to call, on the audio thread.

  /// The stream misses pages. If they are not `urgent` they may wait for others.
  void request(Stream& stream, bool urgent);
  std::uint64_t next_rest_order() { return rests_.fetch_add(1, std::memory_order_relaxed); }
  void note_rest();
  /// A stream that held nothing is being read again.
  void note_return() { newly_returned_ = true; }

 private:
  struct Entry {
    Entry(std::shared_ptr<const PagedClip> clip, Streamer& streamer) : stream(std::move(clip), streamer) {}

    /// A thread is working on it without the lock.
    bool claimed = false;
    bool parked = false;
    Stream stream;
  };
  using Entries = std::list<Entry>;
  using Lock = std::unique_lock<std::mutex>;

  void drop(Entries::iterator entry);
  void wake();
  void run();
  void fetch(Stream& stream);
  void update_parking();

  // Each does one piece of work if there is any, and lets go of the lock meanwhile.
  bool close_dropped(Lock& lock);
  bool empty_oldest_resting(Lock& lock);
  bool fetch_most_urgent(Lock& lock);

  const bool offline_;
  const Logger& logger_;
  CountedMemory memory_;
  std::atomic<std::uint32_t> signal_{0};
  std::atomic<std::uint64_t> rests_{0};
  std::atomic<bool> newly_resting_{false};
  std::atomic<bool> newly_returned_{false};

  std::mutex mutex_;
  Entries entries_;
  /// Streams that hold nothing, which may be thousands, are kept out of the search for work.
  Entries parked_;
  Entries dropped_;
  /// The clips that a thread is reading. One thread to a clip leaves the others free when a file is slow.
  std::vector<const PagedClip*> busy_clips_;
  std::vector<std::thread> threads_;
  bool stopping_ = false;
};

}  // namespace sori
