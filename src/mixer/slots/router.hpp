#pragma once

#include <array>

#include "mixer/buses/sink.hpp"
#include "mixer/speaker_map.hpp"
#include "mixer/voices/playback.hpp"
#include "spatial/panner.hpp"
#include "spatial/world.hpp"

namespace sori {

/// How much of one of a voice's channels goes to each row of one sink.
struct Wire {
  Sink* sink;
  int channel;
  ChannelGains gains;
};

/// The most wires that a voice has. A quad one can have all its sends, and a 7.1 one five.
inline constexpr int kMaxWires = 48;

struct Wiring {
  std::array<Wire, kMaxWires> wires;
  int count = 0;
  /// What Router::level gave.
  float level = 0;
};

/// Works out where a voice goes: to which loudspeakers or to the HRTF field, on its own bus and along its sends.
class Router {
 public:
  explicit Router(const Groups& groups) : groups_(groups) {}

  void set_outputs(int outputs);
  /// 0 is the same as the output.
  void set_layout(int channels);
  void set_hrtf(bool on) { hrtf_ = on; }

  /// The wires that the voice's settings ask for on `frame`. `occluded` is one more gain.
  void route(const Playback& voice, const Hearing& hearing, float occluded, Frame frame, Wiring& out) const;
  /// The product of the volumes on the way to its strip. Without sends, every wire is in proportion to it.
  float level(const Playback& voice, Frame frame) const {
    return voice.gain_at(groups_, frame) * bus_gain(voice, frame);
  }
  bool has_sends(const Playback& voice, const Hearing& hearing) const;

 private:
  using Matrix = std::array<ChannelGains, kMaxChannels>;

  void arrange();
  float bus_gain(const Playback& voice, Frame frame) const;
  void place(const AudioInfo& clip, const Hearing& hearing, Matrix& gains) const;
  void to_outputs(int channels, Matrix& gains) const;
  void add_field(const AudioInfo& clip, const Hearing& hearing, Strip& strip, float gain, Wiring& out) const;
  void add_sends(const Playback& voice, const Hearing& hearing, Frame frame, const Matrix& gains, float gain,
                 Wiring& out) const;

  const Groups& groups_;
  int outputs_ = 2;
  int wanted_layout_ = 0;
  bool hrtf_ = false;
  SpeakerMap speakers_;
  SpeakerMap mono_{1};
  Panner panner_;
  // From the layout's channels to the output's, where they differ.
  Matrix fold_{};
};

}  // namespace sori
