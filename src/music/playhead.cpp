#include "music/playhead.hpp"

#include <algorithm>
#include <cmath>

namespace sori {
namespace {

/// Anticipation is a forecast, which a drop in pitch proves wrong. The clock then waits at the furthest forecast that
/// it has given, instead of going back. These bound the search for that one.
constexpr double kLargestPitchDrop = 16;
constexpr int kMostForecasts = 32;

double anticipated_place(const VoiceHistory& history, Voice voice, Segment segment, double place, double frames) {
  const double reach = frames * segment.speed * kLargestPitchDrop;
  double furthest = place + frames * segment.speed;
  for (int i = 0; i < kMostForecasts; ++i) {
    if (segment.jumped || !segment.has_previous || segment.place + reach <= furthest) break;
    const std::optional<Whereabouts> earlier = history.find(voice, static_cast<double>(segment.frame) - 0.5);
    if (!earlier || earlier->segment.rate != segment.rate) break;
    furthest = std::max(furthest, segment.place + frames * earlier->segment.speed);
    segment = earlier->segment;
  }
  return furthest;
}

}  // namespace

double song_place(const Whereabouts& found, double frame) {
  const Segment& segment = found.segment;
  if (!is_lead_in(segment)) return found.place;
  const double wait = std::max(0.0, static_cast<double>(segment.frame) - frame);
  return std::max(segment.place - segment.speed * wait, -static_cast<double>(kNever));
}

Seconds song_time(const VoiceHistory& history, Voice voice, double frame, double anticipation, Seconds otherwise) {
  // Nearly always the newest segment holds the frame. A lead-in has none before it, and takes the long way.
  if (voice.index < history.size() && anticipation == 0) {
    const Segment latest = history.latest(voice.index);
    if (latest.generation == voice.generation && latest.has_previous && static_cast<double>(latest.frame) <= frame) {
      return Seconds(latest.position_of(latest.place_at(frame)));
    }
  }
  const std::optional<Whereabouts> found = history.find(voice, frame);
  if (!found) return otherwise;
  const double place = song_place(*found, frame);
  return Seconds(found->segment.position_of(
      anticipation > 0 ? anticipated_place(history, voice, found->segment, place, anticipation) : place));
}

Frame frame_of_place(const Segment& segment, double place) {
  constexpr auto kFarthest = static_cast<double>(kNever) / 2;
  return segment.frame + std::llround(std::clamp((place - segment.place) / segment.speed, -kFarthest, kFarthest));
}

std::optional<Crossing> next_crossing(const Segment& segment, double from, const Grid& grid) {
  const LoopPath path = segment.path();
  const double rate = segment.rate;
  const double tolerance = kSeamTolerance.count() * rate;
  // The rest of this pass; then a whole one; and if that has none, what follows the loop.
  for (int stretch = 0; stretch < 3 && from < static_cast<double>(kNever); ++stretch) {
    const auto whole = static_cast<Frame>(std::floor(from));
    const auto [frame, length] = path.at(whole);
    const auto unrolled = static_cast<double>(whole - frame);
    const Seconds time = grid(Seconds((from - unrolled - (stretch > 0 ? tolerance : 0)) / rate));
    const double place = time.count() * rate + unrolled;
    const auto seam = static_cast<double>(whole + length);
    if (place < seam - tolerance) return Crossing{std::max(place, from), time};
    if (length == kNever) break;
    from = stretch == 0 ? seam : static_cast<double>(path.exit);
  }
  return std::nullopt;
}

}  // namespace sori
