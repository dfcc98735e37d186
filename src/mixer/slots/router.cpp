#include "mixer/slots/router.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "mixer/buses/strips.hpp"
#include "spatial/vectors.hpp"

namespace sori {
namespace {

void add_wire(Wiring& out, Sink& sink, int channel, const float* gains, float scale) {
  Wire* const end = out.wires.data() + out.count;
  Wire* const wire =
      std::find_if(out.wires.data(), end, [&](const Wire& w) { return w.sink == &sink && w.channel == channel; });
  if (wire == end) {
    if (out.count == kMaxWires) return;
    out.wires[out.count++] = {&sink, channel, {}};
  }
  for (int o = 0; o < kMaxChannels; ++o) wire->gains[o] += gains[o] * scale;
}

// The share of a voice's power that comes from its position. The rest keeps the clip's own image.
float placed_share(const AudioInfo& clip, const Hearing& hearing) {
  return clip.channels == 1 ? hearing.blend : hearing.blend * hearing.narrowing;
}

}  // namespace

void Router::set_outputs(int outputs) {
  outputs_ = outputs;
  arrange();
}

void Router::set_layout(int channels) {
  wanted_layout_ = channels;
  arrange();
}

void Router::arrange() {
  const int layout = wanted_layout_ == 0 ? outputs_ : wanted_layout_;
  speakers_ = SpeakerMap(layout);
  panner_ = Panner(layout);
  SpeakerMap(outputs_).route({layout}, pan_gains(0, layout), fold_.data());
}

float Router::bus_gain(const Playback& voice, Frame frame) const {
  return groups_.gain_between(voice.family.bus, groups_.strip_for(voice.family.bus)->bus, frame);
}

void Router::route(const Playback& voice, const Hearing& hearing, float occluded, Frame frame, Wiring& out) const {
  const AudioInfo& clip = voice.clip->info;
  Strip& home = *groups_.strip_for(voice.family.bus);
  const float own = voice.gain_at(groups_, frame);
  const float gain = own * hearing.gain * occluded;
  out.level = own * bus_gain(voice, frame);
  const float dry = out.level * hearing.gain * occluded;
  const auto wire_up = [&](Matrix& gains, float scale) {
    to_outputs(clip.channels, gains);
    for (int c = 0; c < clip.channels; ++c) add_wire(out, home.speakers, c, gains[c].data(), scale);
  };

  const float placed = placed_share(clip, hearing);
  const bool binaural = placed > 0 && hrtf_ && outputs_ >= 2;
  if (binaural) add_field(clip, hearing, home, dry * std::sqrt(placed), out);
  if (binaural && placed == 1 && !has_sends(voice, hearing)) return;

  Matrix gains;
  speakers_.route({clip.channels, clip.speakers}, pan_gains(placed < 1 ? voice.pan.at(frame) : 0, clip.channels),
                  gains.data());
  if (binaural) {
    if (placed < 1) {
      Matrix flat = gains;
      wire_up(flat, dry * std::sqrt(1 - placed));
    }
    place(clip, hearing, gains);
    to_outputs(clip.channels, gains);
  } else {
    if (placed > 0) place(clip, hearing, gains);
    wire_up(gains, dry);
  }
  add_sends(voice, hearing, frame, gains, gain, out);
}

// Mixes the 2D gains with those of the voice's position, by power.
void Router::place(const AudioInfo& clip, const Hearing& hearing, Matrix& gains) const {
  const ChannelGains powers = panner_.powers(hearing.direction);
  const float placed = placed_share(clip, hearing);
  Matrix mono;
  mono_.route({clip.channels, clip.speakers}, {1, 1}, mono.data());
  for (int c = 0; c < clip.channels; ++c) {
    const float share = placed * mono[c][0] * mono[c][0];
    for (int o = 0; o < speakers_.outputs(); ++o) {
      gains[c][o] = std::sqrt(share * powers[o] + (1 - placed) * gains[c][o] * gains[c][o]);
    }
  }
}

void Router::to_outputs(int channels, Matrix& gains) const {
  for (int c = 0; c < channels && speakers_.outputs() != outputs_; ++c) {
    ChannelGains folded{};
    for (int speaker = 0; speaker < speakers_.outputs(); ++speaker) {
      for (int o = 0; o < kMaxChannels; ++o) folded[o] += gains[c][speaker] * fold_[speaker][o];
    }
    gains[c] = folded;
  }
}

void Router::add_field(const AudioInfo& clip, const Hearing& hearing, Strip& strip, float gain, Wiring& out) const {
  const float focus = length(hearing.direction);
  const Vec3 unit = focus > 1e-6F ? hearing.direction * (1 / focus) : Vec3{0, 0, -1};
  const FieldGains field = encode_direction(unit.x, unit.y, unit.z, std::min(focus, 1.0F));
  Matrix mono;
  mono_.route({clip.channels, clip.speakers}, {1, 1}, mono.data());
  for (int c = 0; c < clip.channels; ++c) {
    for (std::size_t part = 0; part < strip.field_parts.size(); ++part) {
      add_wire(out, strip.field_parts[part], c, &field[part * kMaxChannels], gain * mono[c][0]);
    }
  }
}

bool Router::has_sends(const Playback& voice, const Hearing& hearing) const {
  bool any = hearing.zones.front().level > 0;
  voice.for_each_send(groups_, [&](const SendNode&) { any = true; });
  return any;
}

// Of the sends to one bus, the voice's own counts before its groups'. A zone can only raise it.
void Router::add_sends(const Playback& voice, const Hearing& hearing, Frame frame, const Matrix& gains, float gain,
                       Wiring& out) const {
  std::array<Hearing::ZoneSend, kMaxSends> sends;
  auto end = sends.begin();
  const auto add = [&](Hearing::ZoneSend send, bool raises) {
    const auto known = std::ranges::find(sends.begin(), end, send.bus, &Hearing::ZoneSend::bus);
    if (known != end && raises) known->level = std::max(known->level, send.level);
    if (known == end && end != sends.end()) *end++ = send;
  };
  voice.for_each_send(groups_, [&](const SendNode& node) { add({node.to, node.level.at(frame)}, false); });
  for (const Hearing::ZoneSend& zone : hearing.zones) {
    if (zone.level > 0) add(zone, true);
  }
  for (const auto& [bus, level] : std::span(sends.begin(), end)) {
    const float scale = gain * level * groups_.gain_between(voice.family.bus, bus, frame);
    for (int c = 0; c < voice.clip->info.channels && level > 0; ++c) {
      add_wire(out, groups_[bus].strip->speakers, c, gains[c].data(), scale);
    }
  }
}

}  // namespace sori
