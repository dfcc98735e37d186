#pragma once

#include <hwy/base.h>

#include <cstdint>

#include "base/channel.hpp"
#include "mixer/buses/ducker.hpp"
#include "mixer/command.hpp"
#include "mixer/events.hpp"
#include "mixer/gain_board.hpp"
#include "mixer/groups.hpp"
#include "mixer/music/conductor.hpp"
#include "mixer/schedule.hpp"
#include "mixer/tape.hpp"
#include "mixer/voices/voices.hpp"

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
    std::construct_at(draft(), command);
    return push_draft();
  }
  /// The same in two steps, which spares a play the copy. Any other push overwrites the draft.
  Command* draft() { return commands_.draft(); }
  HWY_INLINE std::uint64_t push_draft() {
    if (feedback_.tape != nullptr) [[unlikely]]
      feedback_.tape->pushed(*draft());
    return commands_.push_draft();
  }
  void reserve(std::size_t count) { commands_.reserve(count); }
  void publish() { commands_.publish(); }
  std::uint64_t backlog() const { return commands_.backlog(); }
  void grow_sends(std::uint32_t count) { groups_.grow_sends(count); }
  void open_position(Target target, bool writable) { voices_.positions().open(target, writable); }
  void close_position(Target target) { voices_.positions().table(target).close(target.index); }
  void grow_emitter_voices(std::uint32_t count) { voices_.grow_siblings(count); }
  void grow_layers(std::uint32_t count) { voices_.grow_layers(count); }
  void grow_curve_sends(std::uint32_t count) { voices_.grow_curve_sends(count); }
  LiveParameter& open_parameter(std::uint32_t index, const LiveParameter* replaces) {
    return voices_.open_parameter(index, replaces);
  }
  Tickets& tickets() { return schedule_.tickets(); }
  VoiceHistory& history() { return voices_.history(); }
  Feedback& feedback() { return feedback_; }

  // Any thread.

  /// Sets a position with no command. False if that cannot be done for this target.
  bool write_position(const Target& target, Vec3 position) {
    return voices_.positions().table(target).write(target, position, commands_.published());
  }

  const VoiceHistory& history() const { return voices_.history(); }
  GainBoard& gain_board() { return gain_board_; }
  /// The first frame of the next block that has not been begun.
  Frame frontier() const { return static_cast<Frame>(frontier_.get()); }
  /// How many commands the blocks so far have taken in.
  std::uint64_t taken() const { return commands_.taken(); }

  // Audio thread.

  void set_outputs(int outputs) {
    if (feedback_.tape != nullptr) feedback_.tape->set_outputs(frontier(), outputs);
    voices_.set_outputs(outputs);
  }
  void mix(Block& out);
  /// Shows the master bus what became of a block in the limiter.
  void observe_output(const Block& out, Frame start) const { voices_.strips().observe_output(out, start); }

 private:
  void take_commands(Frame now);
  void run_due(Frame now);
  void obey(const Order& order);
  void settle();
  Frame next_stop(Frame end);

  Channel<Command> commands_;
  Counter frontier_;
  Feedback feedback_;
  Groups groups_;
  Schedule schedule_;
  Voices voices_;
  Conductor conductor_{voices_};
  Ducker ducker_{voices_};
  GainBoard gain_board_{voices_};
};

}  // namespace sori
