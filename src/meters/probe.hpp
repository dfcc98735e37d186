#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <string>

#include "meters/block_ring.hpp"

namespace sori {

/// How far an engine's mix has got. Any thread, and without the engine's lock.
class MixClock {
 public:
  virtual Frame rendered() const = 0;
  virtual Frame heard() const = 0;
  virtual HostTime time_of(Frame frame) const = 0;

 protected:
  ~MixClock() = default;
};

/// What every probe knows of its engine.
struct ProbeSetup {
  /// It is used until the probe is closed.
  const MixClock* clock = nullptr;
  int rate = 0;
  int channels = 0;
  /// How many there may come to be.
  int most_channels = 0;
  bool offline = false;
};

/// Something that listens to a bus. The audio thread only copies blocks into its ring. They are worked on by whichever
/// comes first of a reader and a Pump; offline, where rendering may outrun both, by the rendering thread.
class Probe {
 public:
  /// How far it takes in the mix. The mixer is always somewhat ahead of what has been rendered.
  enum class Reach { kHeard, kRendered, kMixed };

  Probe(const ProbeSetup& setup, Reach reach, Seconds buffer);
  virtual ~Probe() = default;

  // Audio thread.

  /// As BusProcessor::observe.
  void offer(const Block* block, int channels, Frame start);
  Probe* next = nullptr;
  /// The audio thread will not touch it again.
  std::atomic<bool> released{false};

  // Any other thread.

  /// Takes in what is waiting, and keeps other threads out while the result lives.
  std::unique_lock<std::mutex> catch_up();
  /// Takes in the last of it, and then finishes. Further calls do nothing.
  void close();
  bool is_closed() const { return closed_.load(std::memory_order_acquire); }
  /// What has gone wrong since the last call, if anything. It never waits for the probe's work.
  std::optional<std::string> take_complaint();

 protected:
  // These are called, and may be used, by one thread at a time.

  virtual void hear(const BlockRing::Piece& piece) = 0;
  virtual void finish() {}

  /// Null once it is closed.
  const MixClock* clock() const { return clock_; }
  /// How far it has tried to take in the mix. What it has not heard of that was missed.
  Frame drained_to() const { return drained_to_; }
  /// One at most.
  void complain(std::string message);

 private:
  void drain(Frame until);
  void drain_to_reach();

  BlockRing ring_;
  const MixClock* clock_;
  const Reach reach_;
  const bool offline_;
  std::mutex mutex_;
  Frame taken_until_ = 0;
  Frame drained_to_ = 0;
  std::string complaint_;
  std::atomic<bool> has_complaint_{false};
  std::atomic<bool> overflowed_{false};
  std::atomic<bool> told_of_overflow_{false};
  std::atomic<bool> closed_{false};
};

}  // namespace sori
