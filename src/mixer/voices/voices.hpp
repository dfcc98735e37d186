#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "base/chains.hpp"
#include "mixer/buses/strips.hpp"
#include "mixer/design/crowd.hpp"
#include "mixer/design/layer_curves.hpp"
#include "mixer/events.hpp"
#include "mixer/groups.hpp"
#include "mixer/slots/slots.hpp"
#include "mixer/voices/alarms.hpp"
#include "mixer/voices/early_audio.hpp"
#include "mixer/voices/overlap.hpp"
#include "mixer/voices/playback.hpp"
#include "mixer/voices/positions.hpp"
#include "mixer/voices/roster.hpp"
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
  /// Before a voice with a higher index is put on an emitter.
  void grow_siblings(std::uint32_t voices) { siblings_.grow_to(voices); }
  /// Before a voice with a higher index is a layer, and before its curves have sends.
  void grow_layers(std::uint32_t voices) { roles_.grow_to(voices); }
  void grow_curve_sends(std::uint32_t voices) { curve_sends_.grow_to(voices); }
  /// Starts a parameter off at 0, before any order or curve uses it. A play's own `replaces` a global one.
  LiveParameter& open_parameter(std::uint32_t index, const LiveParameter* replaces) {
    parameters_.grow_to(index + 1);
    return parameters_[index] = {.replaces = replaces};
  }
  VoiceHistory& history() { return history_; }
  const VoiceHistory& history() const { return history_; }

  EarlyAudio& early_audio() { return early_audio_; }
  Positions& positions() { return positions_; }
  const Strips& strips() const { return strips_; }

  void set_outputs(int outputs);

  void begin_block(Frame start);
  /// Moves time on within the block, waking the voices whose alarms come up to and on `frame`.
  void run_to(Frame frame);
  /// After the orders of a frame: follows what has moved, ends the surplus voices, and chooses who is heard.
  void settle();
  void end_block(Block& out);

  /// Takes in what a command carries besides its order, as soon as it arrives. A new voice then waits for its order.
  void unpack(const Command& command);
  void obey(const Order& order);

 private:
  friend class Conductor;
  friend class Ducker;
  friend class GainBoard;

  // voices.cpp: the life cycle.
  void create(const Order& order, const Launch& launch);
  Playback& make(Voice handle, const VoiceAudio& own, const Launch& launch, std::int32_t fade, LayerRole* role);
  void start(Playback& voice);
  void begin(Playback& voice);
  void weigh_beginners();
  void end(Playback& voice, EndReason reason);
  void retire(Playback& voice);
  void cull();
  void choose_heard();

  // refresh.cpp: what follows from a voice's settings.
  void refresh(Playback& voice) { refresh(voice, slots_.declick()); }
  void refresh(Playback& voice, Frame blend);
  void set_resting(Playback& voice, bool resting);
  void rank(Playback& voice);
  void hold(Playback& voice, Frame fade, bool is_pause = false);
  Frame run_out(Playback& voice);

  // motion.cpp: keeping up with what moves.
  void follow_moves();
  void steer(Playback& voice, Frame frames, Frame as_of);
  void occlude(Playback& voice, Frame fade);
  void set_anchor(Playback& voice, Anchor anchor);
  void move(Playback& voice, const Order& order);
  void sweep();

  // orders.cpp: the verbs.
  Playback* find(Target target);
  void obey_voice(Playback& voice, const Order& order);
  void attach(const Order& order, const VoiceAudio& audio);
  void set_filter(Playback& voice, float& filter, float hz, Frame fade);
  void set_send(Playback& lead, const Order& order);
  void change_send(Controls& controls, const Order& order, float inherited);
  void stop(Playback& voice, Frame fade);
  void seek(Playback& voice, double seconds, Frame fade);

  // group_orders.cpp: the verbs for a group, and for the whole mix.
  void obey_group(Group& group, const Order& order);
  void obey_members(Group& group, const Order& order);
  template <class Change>
  void change_gains(Group& group, const Order& order, Change&& change);
  void move_bus_gain(Group& bus, Ramp& gain, float value, Frame fade);
  void gather_members(const Group& group, bool sounding_only);

  // design/layers.cpp: a designed sound's layers as one voice.
  void create_layers(const Order& order, const Launch& launch);
  void play(Playback& voice);
  void obey_whole(Playback& voice, const Order& order);
  void head_for_pitch(Playback& voice, Frame fade);
  Frame enter_layer(Playback& voice);
  void leave_role(Playback& voice, EndReason reason);
  /// The voice and the layers after it. They are listed first, because acting on one may end others.
  template <class Visit>
  void for_each_layer(Playback& voice, Visit&& visit) {
    std::array<Playback*, kMaxLayers> layers{&voice};
    std::size_t count = 1;
    for (const LayerRole* role = voice.role; role != nullptr && role->next != kNoIndex;
         role = voices_[role->next].role) {
      layers[count++] = &voices_[role->next];
    }
    for (Playback* layer : std::span(layers).first(count)) {
      if (layer == &voice || layer->role != nullptr) visit(*layer);
    }
  }
  std::uint32_t& queue_of(const Playback& voice) {
    return voice.role != nullptr && voice.role->queue != nullptr ? *voice.role->queue : first_scheduled_;
  }

  // design/curves.cpp: how layers follow parameters.
  void shape(Playback& voice, Curve::Sets sets, std::size_t send, float value, Frame fade);
  void open_curve_sends(Playback& voice);
  /// Gives a voice the values that its curves have now, if it has any. It follows them only once it has joined.
  void take_curves(Playback& voice);
  void join_curves(Playback& voice);
  static void leave_curves(LayerRole& role);
  /// At a corner, or once a parameter has been set.
  void follow_curves(Playback& voice, const LiveParameter* moved = nullptr, bool has_jumped = false);
  void set_parameter(const Order& order);
  void set_own_parameter(Playback& lead, const Order& order);
  void edit_layer(Target target, LayerValues values);

  // swap.cpp: new audio for a voice that plays.
  void swap_clip(const Order& order, const VoiceAudio& audio);

  // limits.cpp: instance limits.
  void set_limit(Group& group, InstanceLimit limit);
  /// `change` is 1 as a voice starts, and -1 before it is stopped or ends.
  void count_instance(const Playback& voice, int change);
  bool make_room(Playback& voice);
  float loudness_of(const Playback& voice);
  Playback* weakest_in(const Group& group, Playback& newcomer);

  // design/merging.cpp: triggers that share a voice.
  Share share_of(const Playback& trigger);
  bool may_join(const Playback& voice, const Playback& host) const;
  bool join_earlier(Playback& voice);
  Crowd& found_crowd(Playback& host);
  void join(Playback& voice, const Share& share, Crowd& crowd, double most_power);
  /// For a host or a guest. False if the order is for the host's voice itself.
  bool obey_trigger(Playback& voice, const Order& order);
  void weigh(Playback& voice, Crowd& crowd);
  void leave_crowd(Playback& voice, EndReason reason);
  void tend_crowds(bool block_begins);
  void regrow(Playback& host, Crowd& crowd);
  Crowd& crowd_of(const Playback& voice) {
    return crowds_[(voice.role->host != kNoIndex ? voices_[voice.role->host] : voice).role->crowd];
  }

  // fate.cpp: why a voice is not heard.
  /// For a lead, whether any of its layers is.
  bool is_heard(const Playback& voice) const;
  Fate fate_of(const Playback& voice) const;
  Fate last_fate(const Playback& voice, EndReason reason) const;

  // reports.cpp: what the engine is told.
  VoiceState state_of(const Playback& voice) const;
  /// For a live voice, whatever has become of its handle.
  VoiceState state_of_sound(const Playback& voice) const;
  Segment segment_of(const Playback& voice) const;
  Event event_of(const Playback& voice, Notification::Kind kind) const;
  void publish(Playback& voice);
  Frame pass_markers(Playback& voice);
  void report(Target target);
  void report_ended();

  int rate_;
  bool offline_;
  Groups& groups_;
  Feedback& feedback_;
  PagedArray<Playback> voices_;
  // Each voice is among the scheduled, the voices of its sound, or the ended that are not yet reported.
  Chains peers_;
  // It may also be among the voices of its emitter.
  Chains siblings_;
  // And in the lines of its sound and of a bus, if they have limits.
  Chains sound_lines_;
  Chains bus_lines_;
  PagedArray<LayerRole> roles_;
  PagedArray<std::array<SendNode, kMaxSends>> curve_sends_;
  PagedArray<LiveParameter> parameters_{kMaxParameters};
  VoiceHistory history_;
  Slots slots_;
  Roster roster_;
  Alarms alarms_;
  Strips strips_;
  Positions positions_;
  Overlap overlap_;
  EarlyAudio early_audio_;
  std::vector<std::uint32_t> live_;
  std::vector<std::uint32_t> members_;
  std::vector<std::uint32_t> beginners_;
  std::vector<Crowd> crowds_;
  Group* first_limited_bus_ = nullptr;

  Frame now_ = 0;
  Frame block_end_ = 0;
  std::uint32_t first_scheduled_ = kNoIndex;
  std::uint32_t first_unreported_ = kNoIndex;
  std::uint32_t oldest_unreported_ = kNoIndex;
  std::uint32_t resting_voices_ = 0;
  std::uint32_t births_ = 0;
  std::uint32_t placed_voices_ = 0;
  bool has_limits_ = false;
  // The last block in which voices that take turns have moves to follow.
  Frame last_turn_ = -1;
  // Ranks go stale while gains and positions move. A sweep renews them, a share in each block. Only a thorough one
  // looks at gains.
  bool thorough_ = false;
  bool sweep_due_ = false;
  std::size_t unswept_ = 0;
  bool sweep_again_ = false;
  Frame gains_move_until_ = 0;
};

}  // namespace sori
