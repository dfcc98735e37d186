#pragma once

#include <atomic>
#include <cstdint>

#include "base/channel.hpp"
#include "sori/fate.hpp"
#include "sori/notification.hpp"

namespace sori {

class Tape;

/// What the mixer tells the engine. After kFinished it never touches the voice, its clip or its feed again.
struct Event {
  Notification::Kind kind = Notification::Kind::kFinished;
  EndReason reason = EndReason::kCompleted;
  VoiceState state = VoiceState::kStopped;
  Fate fate = Fate::kUnknown;
  std::uint32_t marker = 0;
  Voice voice;
  Frame frame = 0;
  double position = 0;
};

/// A count that the audio thread raises and any thread reads.
class Counter {
 public:
  void add() { set(get() + 1); }
  void set(std::uint64_t value) { value_.store(value, std::memory_order_release); }
  std::uint64_t get() const { return value_.load(std::memory_order_acquire); }

 private:
  std::atomic<std::uint64_t> value_{0};
};

/// All that flows back from the audio thread.
class Feedback {
 public:
  /// An offline mixer is not on an audio thread, so its queue grows instead of filling.
  explicit Feedback(bool offline) : offline_(offline) {}

  bool try_send(const Event& event) {
    if (!offline_ && events_.is_full()) return false;
    events_.push(event);
    events_.publish();
    return true;
  }
  void send_or_count(const Event& event) {
    if (!try_send(event)) lost_events.add();
  }
  template <class Take>
  void drain(Take&& take) {
    events_.drain([&](const Event& event, std::uint64_t) { take(event); });
  }

  Counter heard_voices;
  Counter virtual_voices;
  Counter stream_underruns;
  Counter late_commands;
  Counter lost_events;
  /// Blocks of a bus that were silenced for not being finite.
  Counter spoilt_blocks;
  /// Null unless the mix is being recorded or replayed. It is set before the first block.
  Tape* tape = nullptr;

 private:
  Channel<Event> events_{8192};
  bool offline_;
};

}  // namespace sori
