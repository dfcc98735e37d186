#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "base/name_map.hpp"
#include "engine/design/layer_chooser.hpp"
#include "engine/design/layer_curves.hpp"
#include "engine/design/refusal_forecast.hpp"
#include "engine/voices/start_values.hpp"
#include "mixer/command.hpp"
#include "mixer/voices/layer_role.hpp"
#include "sori/result.hpp"
#include "sori/voice.hpp"

namespace sori {

struct EngineCore;
class Launcher;

/// Plays designed sounds, and has their layers follow the parameters. Callers hold the lock.
class DesignPlayer {
 public:
  DesignPlayer(EngineCore& core, std::size_t max_voices) : core_(core), layers_(max_voices) {}

  /// There must be a voice handle left.
  Voice play(SoundRecord& sound, const PlayOptions& options);
  void note_stop(Target target, Frame at) { refusals_.stop(target, frame_of(at)); }
  /// For each voice that play() started.
  void voice_ended(std::uint32_t index);

  /// Once the sound has its new design and settings. `sends` are its own.
  void follow_edit(const SoundRecord& sound, const Design& old, const SoundSettings& old_settings,
                   std::span<const Send> sends);

  /// The voice that the game knows a layer by.
  Voice lead_of(Voice voice) const;
  /// Routing::set_send, for each layer if the target has them.
  Result<Ticket> set_send(Order order, Bus to);
  /// Whether a layer was started as a loop with no end, in a way that the sound's own settings do not show.
  bool has_endless_layer(Voice voice) const;

  /// An empty voice means the global one.
  void set_parameter(Voice voice, std::string_view name, double value, Frame fade, Frame at);
  double parameter(Voice voice, std::string_view name) const;
  void set_switch(std::string_view name, std::string_view value, Frame at);

 private:
  friend class Inspector;

  /// What a layer needs only once a parameter moves.
  struct Moves {
    /// The orders that lay out the rest of a glide.
    std::vector<std::pair<Frame, Ticket>> ahead;
    /// A lead's own.
    NameMap<ParameterTrack> parameters;
  };

  struct Layer {
    /// The mixer's, from the play on.
    LayerRole role;
    /// Empty once it has ended.
    Voice voice;
    Voice lead;
    Frame start = 0;
    /// Null and 0 if it has no curves. The serial is what their parameters know it by.
    std::shared_ptr<const LayerCurves> curves;
    std::uint64_t serial = 0;
    std::unique_ptr<Moves> moves;
    /// The next layer of its play.
    std::uint32_t next = kNoIndex;
    /// Its number in its sound's design, and what it has before any curve.
    int node = 0;
    float volume = 1;
    float pitch = 1;
    float low_pass = 0;
    float high_pass = 0;
    /// A lead's.
    bool endless = false;
  };

  /// In seconds.
  struct Lateness {
    double delay;
    double fade;
  };

  struct CurveStart {
    float low_pass;
    float high_pass;
    /// For a send, or a parameter that is on the move.
    bool needs_orders;
  };

  // player.cpp
  const Layer* find(Voice voice) const;
  /// The frame that a call of this thread will act on, as near as can be told.
  Frame frame_of(Frame at) const;
  /// The frames that a layer will last if it is left alone, or 0 if that is not known.
  Frame length_of(const SoundRecord& audio, Seconds from, float pitch) const;
  /// Null if there is no voice handle left.
  Layer* open_layer(Frame start);
  Voice prepare_and_play(SoundRecord& sound, const PlayOptions& options);
  Voice play_layers(SoundRecord& sound, const PlayOptions& options);
  /// Starts a layer, given the play's values. Returns its length, if the sound has use for that.
  Frame start(Launcher& launcher, SoundRecord& sound, const PlayOptions& options, StartValues initial, Lateness late,
              const ChosenLayer& choice, Layer& layer);
  template <class Visit>
  void for_each_layer(Layer& lead, Visit&& visit) {
    for (Layer* layer = &lead; layer != nullptr; layer = layer->next != kNoIndex ? &layers_[layer->next] : nullptr)
      visit(*layer);
  }
  std::string_view switch_at(const std::string& name, Frame frame) const;

  // player_curves.cpp
  static Moves& moves_of(Layer& layer);
  void take_curves(Layer& layer, LayerChooser& chooser);
  /// Gives a new layer's role what its curves say, and returns the rest.
  CurveStart start_curves(Layer& layer) const;
  void drop_curves(Layer& layer);
  const ParameterTrack* own_track(Voice voice, std::string_view name) const;
  const ParameterTrack& track_for(const Layer& layer, const LayerCurves::Bound& bound) const;
  double output(const Layer& layer, const Curve& like, Frame frame, bool before) const;
  void follow(Layer& layer, Frame at);
  /// `to` is for a send.
  void send(Layer& layer, Curve::Sets sets, Bus to, double value, Frame fade, Frame at);

  // player_edits.cpp
  void retune(Layer& layer, const ChosenLayer& before, const ChosenLayer& after);
  void replace_curves(Layer& layer, LayerChooser& chooser, std::span<const Send> sends);

  EngineCore& core_;
  PagedArray<Layer> layers_;
  RefusalForecast refusals_;
  std::uint64_t serials_ = 0;
  NameMap<GlobalParameter> parameters_;
  /// Each switch's values, by the frame that they start on.
  NameMap<std::map<Frame, std::string>> switches_;
  const LayerChooser::Switches switch_values_ = [this](const std::string& name, Frame frame) {
    return switch_at(name, frame);
  };
  /// The orders of voices that have ended. They go at the next play, since when an end is noticed depends on the pulls.
  std::vector<Ticket> needless_;
  /// Scratch for follow().
  std::vector<Frame> corners_;
};

}  // namespace sori
