#pragma once

#include <algorithm>
#include <cstdint>

#include "assets/clip.hpp"
#include "assets/feed.hpp"
#include "base/loop_path.hpp"
#include "base/ramp.hpp"
#include "dsp/resample.hpp"
#include "mixer/groups.hpp"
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

/// The mixer's side of a voice. It is brought up to date only when something happens to it, or when it is mixed.
struct Playback {
  enum class Phase : std::uint8_t {
    kFree,
    kScheduled,  // It waits for its frame.
    kLive,
    kEnding,  // It has ended, and only its last ramp is still to be heard.
  };

  Playhead head;
  /// The engine frame that `head` is at.
  Frame at = 0;
  /// Clip frames per engine frame at `at`.
  std::uint64_t step = kOneFrame;
  const Clip* clip = nullptr;

  Feed* feed = nullptr;
  Controls controls;
  /// Fades in at the start, and out at a stop.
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
  std::int32_t fade_in = 0;

  Voice handle;
  /// Breaks ties. The handle's index cannot, since it depends on when the engine got round to freeing others.
  std::uint32_t birth = 0;
  std::uint32_t live_place = kNoIndex;
  std::uint32_t sound = kNoIndex;
  std::uint32_t bus = kNoIndex;
  std::uint32_t slot = kNoIndex;
  /// Its neighbours among its sound's voices, the scheduled voices, or the ended ones not yet reported.
  std::uint32_t previous = kNoIndex;
  std::uint32_t next = kNoIndex;

  Phase phase = Phase::kFree;
  EndReason reason = EndReason::kCompleted;
  bool begun : 1 = false;
  /// It has not moved yet, so a change needs no ramp.
  bool fresh : 1 = true;
  bool running : 1 = false;
  /// It or a group above it is paused.
  bool paused : 1 = false;
  /// Its queue has run out.
  bool dry : 1 = false;
  bool stopping : 1 = false;
  bool endless : 1 = false;
  bool jumped : 1 = false;

  int rate() const { return clip != nullptr ? clip->info.rate : kUnknownRate; }
  Frame frames() const { return feed != nullptr ? feed->frames() : clip->info.frames; }

  std::uint64_t step_at(Frame frame, int engine_rate) const;
  /// How the playheads move from `at` to `until`, between which no ramp ends.
  Sweep sweep_to(Frame until, int engine_rate) const;
  void advance_to(Frame until, const Sweep& sweep);
  /// A frame no later than the first on which `head` has reached `place`, and exactly that one at a steady pitch.
  Frame frame_of(Frame place, int engine_rate) const;

  /// Calls `visit` with every ramp that scales this voice.
  template <class Visit>
  void for_each_gain(const Groups& groups, Visit&& visit) const {
    const auto both = [&](const Controls& of) {
      visit(of.volume);
      visit(of.mute);
    };
    both(controls);
    visit(envelope);
    visit(gate);
    groups.for_each_above(sound, bus, [&](const Group& group) { both(group.controls); });
  }

  float gain_at(const Groups& groups, Frame frame) const;
};

/// The first of the clip's markers at or after a place.
struct MarkerAhead {
  Frame place = kNever;
  std::uint32_t index = 0;
};
MarkerAhead next_marker(const AudioInfo& clip, const LoopPath& path, Frame from);

}  // namespace sori
