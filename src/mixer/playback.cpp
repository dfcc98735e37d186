#include "mixer/playback.hpp"

#include "dsp/sinc_ladder.hpp"

namespace sori {

std::uint64_t Playback::step_at(Frame frame, int engine_rate) const {
  const double ratio = std::min(static_cast<double>(pitch.at(frame)) * rate() / engine_rate, kMaxStep);
  return static_cast<std::uint64_t>(std::max(static_cast<std::int64_t>(ratio * 0x1p32 + 0.5), std::int64_t{1}));
}

Sweep Playback::sweep_to(Frame until, int engine_rate) const {
  if (at >= pitch.end) return {.step = step};
  const std::int64_t glide = static_cast<std::int64_t>(step_at(until, engine_rate) - step) / (until - at);
  // Each frame moves by the speed at its middle.
  return {.step = step + static_cast<std::uint64_t>(glide / 2), .glide = glide};
}

void Playback::advance_to(Frame until, const Sweep& sweep) {
  head.advance(sweep, static_cast<int>(until - at));
  at = until;
  fresh = false;
}

Frame Playback::frame_of(Frame place, int engine_rate) const {
  if (place <= head.place) return at;
  const std::uint64_t fastest = at >= pitch.end ? step : std::max(step, step_at(pitch.end, engine_rate));
  const auto distance = (static_cast<std::uint64_t>(std::min(place - head.place, Frame{1} << 30)) << 32) - head.fraction;
  return at + static_cast<Frame>(std::min((distance + fastest - 1) / fastest, std::uint64_t{kLongestSleep}));
}

float Playback::gain_at(const Groups& groups, Frame frame) const {
  double gain = overlap;
  for_each_gain(groups, [&](const Ramp& ramp) { gain *= ramp.at(frame); });
  return static_cast<float>(std::min<double>(gain, kMaxVolume));
}

MarkerAhead next_marker(const AudioInfo& clip, const LoopPath& path, Frame from) {
  // The rest of this pass, one whole pass, and what follows the last.
  for (int attempt = 0; attempt < 3 && from < kNever; ++attempt) {
    const LoopPath::Stretch stretch = path.at(from);
    const auto marker = std::ranges::lower_bound(clip.markers, stretch.frame, {}, &Marker::frame);
    if (marker != clip.markers.end() && marker->frame - stretch.frame < stretch.length) {
      return {from + marker->frame - stretch.frame, static_cast<std::uint32_t>(marker - clip.markers.begin())};
    }
    from = attempt == 0 ? from + stretch.length : std::max(path.exit, from + stretch.length);
  }
  return {};
}

}  // namespace sori
