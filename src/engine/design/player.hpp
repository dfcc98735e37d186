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
#include "engine/design/parameter_track.hpp"
#include "engine/design/refusal_forecast.hpp"
#include "engine/start_values.hpp"
#include "mixer/command.hpp"
#include "mixer/voices/layer_role.hpp"
#include "sori/result.hpp"
#include "sori/voice.hpp"

namespace sori {

struct EngineCore;

/// Plays designed sounds, and has their layers follow the parameters. Callers hold the lock.
class DesignPlayer {
 public:
  DesignPlayer(EngineCore& core, std::size_t max_voices) : core_(core), roles_(max_voices), layers_(max_voices) {}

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

  /// What a layer needs only if parameters come into it.
  struct Curved {
    std::vector<const Curve*> curves;
    /// They keep the curves and their buses.
    std::shared_ptr<const Design> design;
    std::shared_ptr<const std::vector<Bus>> buses;
    /// The orders that lay out the rest of a glide.
    std::vector<std::pair<Frame, Ticket>> ahead;
    /// A lead's own.
    NameMap<ParameterTrack> parameters;
  };

  struct Layer {
    /// Empty once it has ended.
    Voice voice;
    Voice lead;
    /// Its place in the order of all plays. Indices are reused as the engine gets round to it, and so give no order.
    std::uint64_t serial = 0;
    Frame start = 0;
    std::unique_ptr<Curved> curved;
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

  struct Parameter {
    ParameterTrack track;
    /// The voice indices of the layers that have a curve for it, by their serials.
    std::map<std::uint64_t, std::uint32_t> users;
  };

  // player.cpp
  const Layer* find(Voice voice) const;
  /// The frame that a call of this thread will act on, as near as can be told.
  Frame frame_of(Frame at) const;
  /// The frames that a layer will last if it is left alone, or 0 if that is not known.
  Frame length_of(Sound source, const StartValues& initial) const;
  void warm_up(std::uint32_t index);
  Voice play_layers(SoundRecord& sound, const PlayOptions& options);
  /// Turns the play's start values into the layer's, and starts it. Returns its length, if the sound has use for that.
  Frame start(SoundRecord& sound, const PlayOptions& options, StartValues& initial, Lateness late,
              const ChosenLayer& choice, Layer& layer);
  template <class Visit>
  void for_each_layer(Layer& lead, Visit&& visit) {
    for (Layer* layer = &lead; layer != nullptr; layer = layer->next != kNoIndex ? &layers_[layer->next] : nullptr)
      visit(*layer);
  }
  std::string_view switch_at(const std::string& name, Frame frame) const;

  // player_curves.cpp
  static Curved& curved_of(Layer& layer);
  void take_curves(Layer& layer, const LayerChooser& chooser);
  void drop_curves(Layer& layer);
  const ParameterTrack* own_track(Voice voice, std::string_view name) const;
  const ParameterTrack& track_for(const Layer& layer, const std::string& name) const;
  double output(const Layer& layer, const Curve& like, Frame frame, bool before) const;
  void follow(Layer& layer, Frame at);
  void send(Layer& layer, const Curve& like, double value, Frame fade, Frame at);

  // player_edits.cpp
  void retune(Layer& layer, const ChosenLayer& before, const ChosenLayer& after);
  void replace_curves(Layer& layer, const LayerChooser& chooser, std::span<const Send> sends);

  EngineCore& core_;
  PagedArray<LayerRole> roles_;
  PagedArray<Layer> layers_;
  RefusalForecast refusals_;
  std::uint64_t serials_ = 0;
  NameMap<Parameter> parameters_;
  /// Each switch's values, by the frame that they start on.
  NameMap<std::map<Frame, std::string>> switches_;
  const LayerChooser::Switches switch_values_ = [this](const std::string& name, Frame frame) {
    return switch_at(name, frame);
  };
  /// The orders of voices that have ended. They go at the next play, since when an end is noticed depends on the pulls.
  std::vector<Ticket> needless_;
};

}  // namespace sori
