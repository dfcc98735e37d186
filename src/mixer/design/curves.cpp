// How layers follow parameters. A glide becomes straight ramps, each of which is laid out as the one before ends.

#include <algorithm>
#include <cmath>
#include <utility>

#include "mixer/voices/voices.hpp"

namespace sori {
namespace {

using Sets = Curve::Sets;

constexpr double kShortestGlidePiece = 0.02;

const LiveParameter& parameter_for(const LayerRole& role, const LiveParameter& global) {
  const LiveParameter* own = role.whole->first_own;
  while (own != nullptr && own->replaces != &global) own = own->next_own;
  return own != nullptr ? *own : global;
}

float own_value(const LayerValues& layer, Sets sets) {
  return sets == Sets::kVolume     ? layer.volume
         : sets == Sets::kPitch    ? layer.pitch
         : sets == Sets::kLowPass  ? layer.low_pass
         : sets == Sets::kHighPass ? layer.high_pass
                                   : 1;
}

float output_at(const LayerRole& role, const LayerCurves::Setting& setting, Frame frame) {
  return setting.output(own_value(role.own, setting.sets), [&](const LayerCurves::Bound& bound) {
    return parameter_for(role, *bound.parameter).glide.at(frame);
  });
}

}  // namespace

void Voices::shape(Playback& voice, Sets sets, std::size_t send, float value, Frame fade) {
  LayerRole& role = *voice.role;
  if (sets == Sets::kVolume) {
    role.trim.go(now_, value, fade);
  } else if (sets == Sets::kPitch) {
    role.pitch = value;
    head_for_pitch(voice, fade);
  } else if (sets == Sets::kSend) {
    role.sends[send].level.go(now_, value, fade);
  } else {
    set_filter(voice, sets == Sets::kLowPass ? voice.low_pass : voice.high_pass, value, fade);
  }
}

void Voices::open_curve_sends(Playback& voice) {
  LayerRole& role = *voice.role;
  role.sends = {};
  if (role.own.curves == nullptr || role.own.curves->sends.empty()) return;
  const std::vector<std::uint32_t>& buses = role.own.curves->sends;
  role.sends = std::span(curve_sends_[voice.handle.index]).first(buses.size());
  std::ranges::transform(buses, role.sends.begin(), [](std::uint32_t bus) { return SendNode{Ramp(0), bus}; });
}

void Voices::take_curves(Playback& voice) {
  if (voice.role == nullptr || voice.role->own.curves == nullptr) return;
  LayerRole& role = *voice.role;
  for (const LayerCurves::Setting& setting : role.own.curves->settings)
    shape(voice, setting.sets, setting.send, output_at(role, setting, now_), 0);
  if (role.delay == 0) return;
  // The lead-in was measured out at another pitch.
  const auto lead_in = [&](float pitch) { return std::llround(double{role.delay} * pitch * voice.rate()); };
  voice.head.place += lead_in(std::exchange(role.delay_pitch, voice.pitch.target)) - lead_in(voice.pitch.target);
}

void Voices::join_curves(Playback& voice) {
  if (voice.role == nullptr || voice.role->own.curves == nullptr || voice.phase != Playback::Phase::kLive) return;
  LayerCurves& curves = *voice.role->own.curves;
  if (curves.first_layer == nullptr) {
    for (ParameterUse& use : curves.uses) use.join(use.parameter->first_use);
  }
  voice.role->join(curves.first_layer);
  const auto rests = [&](const ParameterUse& use) {
    return parameter_for(*voice.role, *use.parameter).glide.rests(now_);
  };
  if (std::ranges::all_of(curves.uses, rests)) return;
  voice.role->corner = voice.role->pitch_corner = now_;
  follow_curves(voice);
}

void Voices::leave_curves(LayerRole& role) {
  if (!role.is_listed()) return;
  role.leave();
  role.corner = role.pitch_corner = kNever;
  if (role.own.curves->first_layer != nullptr) return;
  for (ParameterUse& use : role.own.curves->uses) use.leave();
}

// The pitch has corners of its own. Laid out on other frames it would differ a little, and stems would drift apart.
void Voices::follow_curves(Playback& voice, const LiveParameter* moved, bool has_jumped) {
  LayerRole& role = *voice.role;
  const auto piece = static_cast<Frame>(kShortestGlidePiece * rate_);
  slots_.advance(voice, now_);
  for (const bool of_pitch : {false, true}) {
    const auto settings = role.own.curves->settings_of(of_pitch);
    Frame corner = kNever;
    bool is_moved = false;
    for (const LayerCurves::Setting& setting : settings) {
      for (const auto& [curve, global] : setting.curves) {
        const LiveParameter& parameter = parameter_for(role, *global);
        is_moved = is_moved || &parameter == moved;
        corner = std::min(corner, parameter.glide.corner(*curve, now_, piece));
      }
    }
    Frame& due = of_pitch ? role.pitch_corner : role.corner;
    if (!is_moved && due > now_) continue;
    due = corner;
    for (const LayerCurves::Setting& setting : settings) {
      const float value = output_at(role, setting, now_);
      const float next = corner != kNever ? output_at(role, setting, corner) : value;
      // Even a value that stays is set once, since that halts the glide before.
      if (is_moved && (has_jumped || next == value)) shape(voice, setting.sets, setting.send, value, 0);
      if (next != value) shape(voice, setting.sets, setting.send, next, corner - now_);
    }
  }
  refresh(voice);
}

void Voices::set_parameter(const Order& order) {
  LiveParameter& parameter = parameters_[order.other];
  if (parameter.glide.rests_at(order.value, now_)) return;
  parameter.glide.go(now_, order.value, order.fade);
  // They are listed first, because acting on one may end others.
  members_.clear();
  for (const ParameterUse* use = parameter.first_use; use != nullptr; use = use->next_listed()) {
    for (const LayerRole* role = use->curves->first_layer; role != nullptr; role = role->next_listed()) {
      if (&parameter_for(*role, parameter) == &parameter) members_.push_back(role->voice);
    }
  }
  for (const std::uint32_t index : members_) {
    if (voices_[index].role != nullptr) follow_curves(voices_[index], &parameter, order.fade == 0);
  }
}

void Voices::set_own_parameter(Playback& lead, const Order& order) {
  LiveParameter& own = parameters_[order.other];
  if (&parameter_for(*lead.role, *own.replaces) != &own) {
    // It takes over from wherever the global one is by now.
    own.glide = own.replaces->glide;
    own.next_own = std::exchange(lead.role->whole->first_own, &own);
  }
  if (own.glide.rests_at(order.value, now_)) return;
  own.glide.go(now_, order.value, order.fade);
  for_each_layer(lead, [&](Playback& layer) {
    if (layer.role->is_listed()) follow_curves(layer, &own, order.fade == 0);
  });
}

// What the game has set stays, unless the edit touches it.
void Voices::edit_layer(Target target, LayerValues values) {
  Playback* const voice = find(target);
  if (voice == nullptr || voice->role == nullptr) return;
  slots_.advance(*voice, now_);
  LayerRole& role = *voice->role;
  leave_curves(role);
  const LayerValues old = role.own;
  role.own.volume = values.volume;
  role.own.pitch = values.pitch;
  role.own.curves = values.curves;
  if (values.low_pass >= 0) role.own.low_pass = values.low_pass;
  if (values.high_pass >= 0) role.own.high_pass = values.high_pass;
  for (const Sets sets : {Sets::kVolume, Sets::kPitch, Sets::kLowPass, Sets::kHighPass}) {
    const bool had_curve = old.curves != nullptr && old.curves->find(sets) != nullptr;
    if (had_curve || own_value(old, sets) != own_value(role.own, sets))
      shape(*voice, sets, 0, own_value(role.own, sets), 0);
  }
  open_curve_sends(*voice);
  if (voice->phase == Playback::Phase::kLive) role.delay = 0;
  take_curves(*voice);
  join_curves(*voice);
  refresh(*voice);
}

}  // namespace sori
