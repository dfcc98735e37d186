#pragma once

#include <functional>
#include <optional>

#include "music/voice_history.hpp"

namespace sori {

/// Whether this is the wait for a start on a known frame, through which song time counts up.
inline bool is_lead_in(const Segment& segment) {
  return segment.state == VoiceState::kPending && !segment.has_previous && segment.frame != kNow;
}

/// The place on the voice's path at that engine frame, lead-in included.
double song_place(const Whereabouts& found, double frame);

/// The song time at the heard `frame`, and `anticipation` engine frames of play on. `otherwise` for a stale handle.
Seconds song_time(const VoiceHistory& history, Voice voice, double frame, double anticipation, Seconds otherwise);

/// The engine frame on which a segment, carried on either way, is at `place`.
Frame frame_of_place(const Segment& segment, double place);

/// Given a song time, the first one at or after it that is looked for, or infinity.
using Grid = std::function<Seconds(Seconds)>;

/// Where a voice's path meets a Grid.
struct Crossing {
  double place;
  Seconds time;
};

/// Loop points and seeks fall on whole frames, and tempos are rounded, so a beat this near to one is on it.
inline constexpr Seconds kSeamTolerance{0.001};

/// The first crossing at or after the place `from`, through any loop seams.
std::optional<Crossing> next_crossing(const Segment& segment, double from, const Grid& grid);

}  // namespace sori
