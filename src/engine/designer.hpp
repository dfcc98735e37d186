#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "base/name_map.hpp"
#include "engine/casting.hpp"
#include "engine/parameter_track.hpp"
#include "mixer/command.hpp"
#include "mixer/role.hpp"
#include "sori/result.hpp"
#include "sori/voice.hpp"

namespace sori {

struct EngineCore;

/// What starting one layer needs beyond the play's options.
struct LayerStart {
  Voice voice;
  /// The sound that holds its audio.
  Sound source;
  Role* role;
};

/// Starts a voice whose handle has been opened. Under the lock.
void start_layer(EngineCore& core, Sound sound, const PlayOptions& options, const LayerStart& layer);

/// Plays designed sounds, and has their layers follow the parameters. Callers hold the lock.
class Designer {
 public:
  Designer(EngineCore& core, std::size_t max_voices) : core_(core), roles_(max_voices) {}

  Voice play(Sound sound, PlayOptions options);
  /// For each voice that play() started.
  void voice_ended(std::uint32_t index);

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

  struct Layer {
    Voice voice;
    Voice lead;
    /// Its place in the order of all plays. Indices are reused as the engine gets round to it, and so give no order.
    std::uint64_t serial = 0;
    Frame start = 0;
    CastLayer cast;
    /// They keep the curves and their buses.
    std::shared_ptr<const Design> design;
    std::shared_ptr<const std::vector<Bus>> buses;
    /// The orders that lay out the rest of a glide.
    std::vector<std::pair<Frame, Ticket>> ahead;

    // A lead's.
    std::vector<Voice> followers;
    NameMap<ParameterTrack> parameters;
    bool endless = false;
  };

  struct Parameter {
    ParameterTrack track;
    /// The voice indices of the layers that have a curve for it, by their serials.
    std::map<std::uint64_t, std::uint32_t> users;
  };

  // designer.cpp
  const Layer* find(Voice voice) const;
  /// The frame that a call of this thread will act on, as near as can be told.
  Frame frame_of(Frame at) const;
  void start(Sound sound, PlayOptions options, Layer& layer);
  std::string_view switch_at(const std::string& name, Frame frame) const;

  // designer_curves.cpp
  const ParameterTrack& track_for(const Layer& layer, const std::string& name) const;
  double output(const Layer& layer, const Curve& like, Frame frame, bool before) const;
  void follow(Layer& layer, Frame at);
  void send(Layer& layer, const Curve& like, double value, Frame fade, Frame at);

  EngineCore& core_;
  PagedArray<Role> roles_;
  std::unordered_map<std::uint32_t, Layer> layers_;
  std::uint64_t serials_ = 0;
  NameMap<Parameter> parameters_;
  /// Each switch's values, by the frame that they start on.
  NameMap<std::map<Frame, std::string>> switches_;
  std::vector<CastLayer> cast_;
  /// The orders of voices that have ended. They go at the next play, since when an end is noticed depends on the pulls.
  std::vector<Ticket> needless_;
};

}  // namespace sori
