#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>

#include "assets/clip.hpp"
#include "assets/feed.hpp"
#include "base/loop_path.hpp"
#include "base/ramp.hpp"
#include "dsp/resample.hpp"
#include "mixer/design/layer_role.hpp"
#include "mixer/groups.hpp"
#include "sori/fate.hpp"
#include "sori/notification.hpp"

namespace sori {

/// A point that moves through a clip.
struct Playhead {
  Frame place = 0;
  std::uint32_t fraction = 0;
  LoopPath path;

  void advance(Sweep sweep, int frames) {
    sweep.position = fraction;
    const std::uint64_t moved = sweep.position_after(frames);
    place += static_cast<Frame>(moved >> 32);
    fraction = static_cast<std::uint32_t>(moved);
  }

  double exact_place() const { return static_cast<double>(place) + fraction * 0x1p-32; }
};

/// The longest that a running voice goes without being looked at, which keeps its arithmetic within 64 bits.
inline constexpr Frame kLongestSleep = 1 << 22;

/// Resampled music that joins other music starts this many frames early, and the other ends about as many late.
inline constexpr Frame kJoinOverlap = 64;

inline std::uint8_t to_occlusion(float amount) { return static_cast<std::uint8_t>(std::lrint(amount * 255)); }

/// The mixer's side of a voice. It is brought up to date only when something happens to it, or when it is mixed.
struct alignas(64) Playback {
  enum class Phase : std::uint8_t {
    kFree,
    kScheduled,  // It waits for its frame.
    kLive,
    kMerged,  // It has joined another voice, which sounds for it.
    kEnding,  // It has ended, and only its last ramp is still to be heard.
  };

  Playhead head;
  /// The engine frame that `head` is at.
  Frame at = 0;
  /// Clip frames per engine frame at `at`.
  std::uint64_t step = kOneFrame;
  const Clip* clip = nullptr;

  Feed* feed = nullptr;
  const Spatial* spatial = nullptr;
  LayerRole* role = nullptr;
  /// The next three bytes lie in its padding, which brings a voice down to four cache lines.
  [[no_unique_address]] Controls controls;
  Phase phase = Phase::kFree;
  EndReason reason = EndReason::kCompleted;
  /// In 255ths.
  std::uint8_t occlusion = 0;
  /// Fades in at the start, and out at a stop. Before the voice begins, its `end` is minus the length of the fade-in.
  Ramp envelope;
  /// Closes for a pause. The voice runs until it has.
  Ramp gate;
  Ramp pitch;
  Ramp pan{0};
  /// Before it begins, the frame on which it was due. After, the place up to which markers have been reported.
  Frame mark = 0;
  /// Before it begins, the sound's overlap_gain. After, what that made of this copy.
  float overlap = 1;
  std::int32_t priority = 0;
  /// The most gain that it has to come, apart from what its position and its pauses do.
  float level = 0;
  float low_pass = 0;
  float high_pass = 0;

  Voice handle;
  /// Breaks ties. The handle's index cannot, since it depends on when the engine got round to freeing others.
  std::uint32_t birth = 0;
  std::uint32_t live_place = kNoIndex;
  Family family;
  std::uint32_t slot = kNoIndex;

  Anchor anchor : 2 = Anchor::kNowhere;
  bool relative : 1 = false;
  bool begun : 1 = false;
  /// It has begun, and is yet to be turned down for the copies that are in step with it.
  bool unweighed : 1 = false;
  bool among_beginners : 1 = false;
  /// It has not moved yet, so a change needs no ramp.
  bool fresh : 1 = true;
  bool running : 1 = false;
  /// It or a group above it is paused.
  bool paused : 1 = false;
  /// It is paused and no longer heard, which does not count as virtual.
  bool resting : 1 = false;
  /// Its queue has run out.
  bool dry : 1 = false;
  bool stopping : 1 = false;
  bool endless : 1 = false;
  bool jumped : 1 = false;
  /// It is paused, and its playhead waits while an old one fades out, as after a seek.
  bool parked : 1 = false;
  /// Its envelope and gate follow a quarter sine, for a crossfade at equal power.
  bool curved : 1 = false;
  /// It runs on past its end until the resampler has rung out, for a join.
  bool rings_out : 1 = false;
  bool was_heard : 1 = false;
  /// A merged trigger that has been told to finish its loop.
  bool finishes_loop : 1 = false;
  /// While it is live, why it would not be heard.
  Fate fate : 4 = Fate::kScheduled;

  bool is_follower() const { return role != nullptr && !role->is_lead(); }
  /// The voice whose position it has.
  std::uint32_t lead_index() const { return role != nullptr ? role->lead : handle.index; }

  int rate() const { return clip != nullptr ? clip->info.rate : kUnknownRate; }
  Frame frames() const { return feed != nullptr ? feed->frames() : clip->info.frames; }

  std::uint64_t step_for(float speed, int engine_rate) const;
  void advance_to(Frame until, const Sweep& sweep) {
    if (!parked) head.advance(sweep, static_cast<int>(until - at));
    at = until;
    fresh = false;
  }
  /// The first frame on which `head` can have reached `place`, if it never moves faster than `fastest`.
  Frame frame_of(Frame place, std::uint64_t fastest) const;

  /// Calls `visit` with every ramp that scales this voice, but for the gate.
  template <class Visit>
  void for_each_gain(const Groups& groups, Visit&& visit) const {
    visit(controls.volume);
    visit(controls.mute);
    visit(envelope);
    if (role != nullptr) {
      visit(role->trim);
      // A layer that waits for its onset keeps its slot, so that it comes in on the very frame.
      if (role->onset < 0) visit(role->entry);
    }
    groups.for_each_above(family, [&](const Group& group) { group.for_each_gain(visit); });
  }

  /// Its gain before any bus.
  float gain_at(const Groups& groups, Frame frame) const;

  /// Calls `visit` with the sends of its curves, and then with the others.
  template <class Visit>
  void for_each_send(const Groups& groups, Visit&& visit) const {
    if (role != nullptr) std::ranges::for_each(role->sends, std::ref(visit));
    for_each_plain_send(groups, visit);
  }
  /// Its own, and then those of its emitter, sound and tags.
  template <class Visit>
  void for_each_plain_send(const Groups& groups, Visit&& visit) const {
    const auto list = [&](const Controls& of) {
      for (std::uint32_t send = of.first_send; send != kNoIndex; send = groups.send(send).next)
        visit(groups.send(send));
    };
    list(controls);
    groups.for_each_owner(family, [&](const Group& group) { list(group.controls); });
  }
};

/// The first of the clip's markers at or after a place.
struct MarkerAhead {
  Frame place = kNever;
  std::uint32_t index = 0;
};
MarkerAhead marker_ahead(const AudioInfo& clip, const LoopPath& path, Frame from);

}  // namespace sori
