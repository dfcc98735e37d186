#pragma once

#include <cstdint>

#include "base/paged_array.hpp"
#include "base/ramp.hpp"
#include "sori/spatial.hpp"

namespace sori {

/// As an order's `other`, keeps an order for a lead from reaching its other layers.
inline constexpr std::uint32_t kOneLayer = 0;

/// What one or more triggers bring to a merged voice. The directions and pans are weighted by power, so shares add.
struct Share {
  double power = 0;
  double pan = 0;
  double x = 0;
  double y = 0;
  double z = 0;

  void add(const Share& other, double times) {
    power += times * other.power;
    pan += times * other.pan;
    x += times * other.x;
    y += times * other.y;
    z += times * other.z;
  }
};

/// What a voice of a designed sound has beyond a plain one. The engine fills it in before the play, and the mixer
/// owns it from then until the voice is reported as finished.
///
/// A play has a voice for each layer. The first is the lead: the game holds its handle, its orders reach the others,
/// and it lasts as long as any of them.
struct Role {
  /// The layer's own gain and pitch, with its curves. They multiply what the verbs set.
  Ramp trim;
  float pitch = 1;
  /// It is added to what the verbs set.
  float pan = 0;
  /// What the verbs have set the pitch to, and the frame on which it gets there.
  float verb_pitch = 1;
  Frame verb_pitch_end = 0;

  /// Which of its sound's files it plays. Voices of different files are not copies of each other.
  std::uint64_t file = 0;

  /// The lead's role and index, and the next layer that has not ended.
  Role* whole = nullptr;
  std::uint32_t lead = kNoIndex;
  std::uint32_t next = kNoIndex;
  /// The list that the voice is in while it is not live, if that is not the mixer's own.
  std::uint32_t* queue = nullptr;

  // The rest is a lead's.

  std::uint32_t first_waiting_layer = kNoIndex;
  Frame cooldown = 0;
  /// How long later triggers may join it, or -1.
  Frame merge = -1;
  Frame started = 0;

  /// The voice that it has joined, or the triggers that have joined it.
  std::uint32_t host = kNoIndex;
  std::uint32_t first_guest = kNoIndex;
  Share own;
  Share guests;
  Ramp growth;
  /// It was stopped, and plays on for its guests alone.
  bool withdrawn = false;

  bool is_lead() const { return whole == this; }

  /// Where the merged voice is heard from. Opposite directions cancel to a short one, which surrounds the listener.
  Vec3 heard_from(Vec3 direction) const {
    if (first_guest == kNoIndex) return direction;
    const double power = withdrawn ? 0 : own.power;
    const auto mean = [&](float mine, double theirs) {
      return static_cast<float>((power * mine + theirs) / (power + guests.power));
    };
    return {mean(direction.x, guests.x), mean(direction.y, guests.y), mean(direction.z, guests.z)};
  }
};

}  // namespace sori
