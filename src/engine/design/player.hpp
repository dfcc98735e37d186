#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <unordered_map>

#include "base/name_map.hpp"
#include "engine/design/layer_chooser.hpp"
#include "engine/design/parameter_book.hpp"
#include "engine/design/refusal_forecast.hpp"
#include "engine/voices/start_values.hpp"
#include "mixer/command.hpp"
#include "sori/voice.hpp"

namespace sori {

struct EngineCore;
class Launcher;

/// Plays designed sounds. A play is one command, which lists its layers, and the mixer has those follow their curves.
/// Callers hold the lock.
class DesignPlayer {
 public:
  DesignPlayer(EngineCore& core, std::size_t max_voices) : core_(core), layers_(max_voices), parameters_(core) {}

  /// There must be a voice handle left.
  Voice play(SoundRecord& sound, const PlayOptions& options);
  void note_stop(Target target, Frame at) { refusals_.stop(target, frame_of(at)); }
  /// For each voice that play() started.
  void voice_ended(std::uint32_t index);

  /// Once the sound has its new design and settings.
  void follow_edit(const SoundRecord& sound, const Design& old, const SoundSettings& old_settings);

  /// The voice that the game knows a layer by.
  Voice lead_of(Voice voice) const;
  /// Whether a layer was started as a loop with no end, in a way that the sound's own settings do not show.
  bool has_endless_layer(Voice voice) const;

  /// An empty voice means the global one.
  void set_parameter(Voice voice, std::string_view name, double value, std::int32_t fade, Frame at);
  double parameter(Voice voice, std::string_view name) const;
  const ParameterBook& parameters() const { return parameters_; }
  void set_switch(std::string_view name, std::string_view value, Frame at);

 private:
  friend class Inspector;

  /// Its `voice` is empty once it has ended. Its `next` holds only until the mixer has taken in the play.
  struct alignas(64) Layer : LayerLaunch {
    Voice lead;
    /// Its number in its sound's design.
    int node = 0;
    /// A lead's.
    bool endless = false;
  };

  /// What the layers of a play share.
  struct Play {
    SoundRecord& sound;
    const PlayOptions& options;
    StartValues initial;
    /// In seconds. The delay of the whole sound is one more on each layer, and its fade waits for that.
    double delay = 0;
    double fade = 0;
  };

  // player.cpp
  const Layer* find(Voice voice) const;
  /// The frame that a call of this thread will act on, as near as can be told.
  Frame frame_of(Frame at) const;
  Voice play_layers(SoundRecord& sound, const PlayOptions& options);
  /// Opens a voice for each, and returns the first.
  Layer& open_layers(const Launcher& launcher, const Play& play, std::span<const ChosenLayer> choices);
  /// For a layer that does not simply play a clip in memory from its start.
  void connect(const Launcher& launcher, const Play& play, const ChosenLayer& choice, Layer& layer);
  void forecast(const Play& play, const Layer& lead, Frame frame);
  std::string_view switch_at(const std::string& name, Frame frame) const;

  // player_edits.cpp
  void retune(const Layer& layer, const ChosenLayer& typical, const ChosenLayer& edited, LayerCurves* curves);

  EngineCore& core_;
  PagedArray<Layer> layers_;
  /// What edits have made of the values of layers, by their index. The mixer may still be reading the first ones.
  std::unordered_map<std::uint32_t, LayerValues> edited_;
  /// Scratch for the options of a sound that draws some of them.
  PlayOptions drawn_;
  RefusalForecast refusals_;
  ParameterBook parameters_;
  /// Each switch's values, by the frame that they start on.
  NameMap<std::map<Frame, std::string>> switches_;
  const LayerChooser::Switches switch_values_ = [this](const std::string& name, Frame frame) {
    return switch_at(name, frame);
  };
};

}  // namespace sori
