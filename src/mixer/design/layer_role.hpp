#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "base/listed.hpp"
#include "base/ramp.hpp"
#include "mixer/groups.hpp"
#include "sori/spatial.hpp"

namespace sori {

struct LiveParameter;

/// As an order's `other`, keeps an order for a lead from reaching its other layers.
inline constexpr std::uint32_t kOneLayer = 0;

/// What a trigger brings to a merged voice.
struct Share {
  /// As it is heard, and as it would be from close by.
  float power = 0;
  float near_power = 0;
  float pan = 0;
  float occlusion = 0;
  Vec3 direction;
  /// Whether it has been paused, and has faded out for that.
  bool held = false;
  bool finishes_loop = false;

  bool operator==(const Share&) const = default;
};

/// What a voice of a designed sound has beyond a plain one. While it is live, it is listed with its curves.
///
/// A play has a voice for each layer. The first is the lead: the game holds its handle, its orders reach the others,
/// and it lasts as long as any of them.
struct LayerRole : Listed<LayerRole> {
  LayerRole() = default;

  LayerValues own;
  /// What its curves make of its own gain and pitch, and their sends.
  Ramp trim;
  float pitch = 1;
  std::span<SendNode> sends;
  /// The frames on which its curves for the pitch need new ramps, and the others.
  Frame pitch_corner = kNever;
  Frame corner = kNever;
  /// What the verbs have set the pitch to, and the frame on which it gets there.
  Frame verb_pitch_end = 0;
  float verb_pitch = 1;

  /// Until it starts: the pitch at which its silent lead-in has been measured out, and the seconds of that.
  float delay_pitch = 1;
  float delay = 0;
  /// The layer runs silently up to this second of its file, and then `entry` opens. Negative when it need not wait.
  double onset = -1;
  Frame entry_fade = 0;
  Ramp entry;

  /// The lead's role, and the indices of its own voice, the lead's and the next layer's that has not ended.
  LayerRole* whole = nullptr;
  std::uint32_t voice = kNoIndex;
  std::uint32_t lead = kNoIndex;
  std::uint32_t next = kNoIndex;
  /// The list that the voice is in while it is not live, if that is not the mixer's own.
  std::uint32_t* queue = nullptr;

  // The rest is a lead's.

  Frame cooldown = 0;
  /// How long later triggers may join it, or -1.
  Frame merge = -1;
  Frame started = 0;
  LiveParameter* first_own = nullptr;
  std::uint32_t first_waiting_layer = kNoIndex;

  /// The voice that it has joined.
  std::uint32_t host = kNoIndex;
  /// Or, once it has been joined, its Crowd and the triggers in that.
  std::uint32_t crowd = kNoIndex;
  std::uint32_t first_guest = kNoIndex;
  Share share;
  /// A merged voice has its triggers' distances in its volume, so these take the place of what its own position gives.
  Vec3 heard_from;
  bool in_range = true;
  /// It was stopped, and plays on for its guests alone.
  bool withdrawn = false;

  Frame next_corner() const { return std::min(pitch_corner, corner); }
  bool is_lead() const { return whole == this; }
  bool is_merged() const { return whole->crowd != kNoIndex; }
};

}  // namespace sori
