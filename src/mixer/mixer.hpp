#pragma once

#include <readerwriterqueue.h>

#include <cstdint>

#include "mixer/command.hpp"
#include "mixer/events.hpp"
#include "mixer/groups.hpp"
#include "mixer/schedule.hpp"
#include "mixer/voices.hpp"

namespace sori {

/// Turns commands into blocks of sound. It has no thread, does no I/O and never reads a clock, so the same commands
/// give the same bits.
class Mixer {
 public:
  explicit Mixer(const Config& config);

  // Callers, one at a time.

  /// Makes room for what is about to be named in a command.
  void grow_voices(std::uint32_t count) { voices_.grow_to(count); }
  void grow_groups(std::uint32_t groups, std::uint32_t links) { groups_.grow_to(groups, links); }
  /// Queues a command, and returns how many have been. The mixer sees none of them until publish().
  std::uint64_t push(const Command& command) {
    commands_.enqueue(command);
    return ++pushed_;
  }
  void publish() { published_.set(pushed_); }
  std::uint64_t backlog() const { return pushed_ - taken_.get(); }
  Tickets& tickets() { return schedule_.tickets(); }
  VoiceHistory& history() { return voices_.history(); }
  Feedback& feedback() { return feedback_; }

  // Any thread.

  const VoiceHistory& history() const { return voices_.history(); }
  /// The first frame of the next block that has not been begun.
  Frame frontier() const { return static_cast<Frame>(frontier_.get()); }
  /// How many commands the blocks so far have taken in.
  std::uint64_t taken() const { return taken_.get(); }

  // Audio thread.

  void set_outputs(int outputs) { voices_.set_outputs(outputs); }
  void mix(Block& out);

 private:
  void take_commands(Frame now);
  void run_due(Frame now);

  moodycamel::ReaderWriterQueue<Command> commands_;
  std::uint64_t pushed_ = 0;
  Counter published_;
  // The callers write what is above, and the audio thread what is below.
  alignas(64) Counter taken_;
  Counter frontier_;
  Feedback feedback_;
  Groups groups_;
  Schedule schedule_;
  Voices voices_;
};

}  // namespace sori
