#pragma once

#include <cstdint>
#include <vector>

#include "mixer/alarms.hpp"
#include "mixer/events.hpp"
#include "mixer/groups.hpp"
#include "mixer/overlap.hpp"
#include "mixer/playback.hpp"
#include "mixer/roster.hpp"
#include "mixer/slots.hpp"
#include "music/voice_history.hpp"
#include "sori/config.hpp"

namespace sori {

/// How many voice handles can be out at once: the live ones, and plays that the mixer has yet to rule on.
inline std::uint32_t max_voice_handles(const Config& config) {
  return static_cast<std::uint32_t>(config.max_voices + config.max_queued + config.max_scheduled);
}

/// The life of every voice, on the audio thread.
///
/// Nothing is done for a voice until an order or its alarm comes. Then it is first advanced to that exact frame,
/// changed, and refreshed: refresh() works out all that follows from its settings, and when it must next be looked at.
/// Between two such frames everything about a voice is a straight line.
class Voices {
 public:
  Voices(const Config& config, Groups& groups, Feedback& feedback);

  /// Not the audio thread.
  void grow_to(std::uint32_t voices);
  VoiceHistory& history() { return history_; }
  const VoiceHistory& history() const { return history_; }

  void set_outputs(int outputs) { slots_.set_outputs(outputs); }

  void begin_block(Frame start, Block& out);
  /// Moves time on within the block, waking the voices whose alarms come up to and on `frame`.
  void run_to(Frame frame);
  /// After the orders of a frame: ends the surplus voices, and chooses who is heard.
  void settle();
  void end_block();

  /// Makes a voice, which waits for its kPlay order.
  void create(const Order& order, const Launch& launch);
  void attach(const Order& order, const Launch& launch);
  void obey(const Order& order);

 private:
  // voices.cpp: the life cycle.
  void start(Playback& voice);
  void begin(Playback& voice);
  void refresh(Playback& voice);
  void hold(Playback& voice, Frame fade);
  Frame run_out(Playback& voice);
  void end(Playback& voice, EndReason reason);
  void retire(Playback& voice);
  void cull();
  void sweep();

  // voice_orders.cpp: the verbs.
  Playback* find(Target target);
  void obey_voice(Playback& voice, const Order& order);
  void obey_group(Group& group, const Order& order);
  void gather_members(const Group& group, bool sounding_only);
  void stop(Playback& voice, Frame fade);
  void seek(Playback& voice, double seconds, Frame fade);

  // voice_reports.cpp: what the engine is told.
  VoiceState state_of(const Playback& voice) const;
  Segment segment_of(const Playback& voice) const;
  Event event_of(const Playback& voice, Notification::Kind kind) const;
  void publish(Playback& voice);
  Frame pass_markers(Playback& voice);
  void report(Target target);
  void report_ended();

  void link(std::uint32_t& first, Playback& voice);
  void unlink(std::uint32_t& first, Playback& voice);

  int rate_;
  bool offline_;
  Groups& groups_;
  Feedback& feedback_;
  PagedArray<Playback> voices_;
  VoiceHistory history_;
  Slots slots_;
  Roster roster_;
  Alarms alarms_;
  Overlap overlap_;
  std::vector<std::uint32_t> live_;
  std::vector<std::uint32_t> members_;

  Frame now_ = 0;
  Frame block_end_ = 0;
  std::uint32_t first_scheduled_ = kNoIndex;
  std::uint32_t first_unreported_ = kNoIndex;
  std::uint32_t paused_voices_ = 0;
  std::uint32_t births_ = 0;
  // Ranks go stale while gains move. A sweep renews them, a share in each block.
  std::size_t unswept_ = 0;
  bool sweep_again_ = false;
  Frame gains_move_until_ = 0;
};

}  // namespace sori
