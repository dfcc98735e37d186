#include "mixer/voices/playback.hpp"

#include <cmath>
#include <numbers>

#include "dsp/sinc_ladder.hpp"

namespace sori {

std::uint64_t Playback::step_for(float speed, int engine_rate) const {
  if (speed == 1 && rate() == engine_rate) return kOneFrame;
  const double ratio = std::min(static_cast<double>(speed) * rate() / engine_rate, kMaxStep);
  return static_cast<std::uint64_t>(std::max(static_cast<std::int64_t>((ratio + 0x1p-33) * 0x1p32), std::int64_t{1}));
}

Frame Playback::frame_of(Frame place, std::uint64_t fastest) const {
  if (place <= head.place) return at;
  const auto distance =
      (static_cast<std::uint64_t>(std::min(place - head.place, Frame{1} << 30)) << 32) - head.fraction;
  return at + static_cast<Frame>(std::min((distance + fastest - 1) / fastest, std::uint64_t{kLongestSleep}));
}

float Playback::gain_at(const Groups& groups, Frame frame) const {
  float fade = envelope.at(frame) * gate.at(frame);
  if (curved && fade < 1) [[unlikely]]
    fade = std::sin(fade * std::numbers::pi_v<float> / 2);
  float gain = overlap * controls.gain_at(frame) * fade;
  if (role != nullptr) gain = std::min(gain * role->trim.at(frame) * role->entry.at(frame), kMaxVolume);
  groups.for_each_owner(family,
                        [&](const Group& group) { gain = std::min(gain * group.controls.gain_at(frame), kMaxVolume); });
  return gain;
}

MarkerAhead marker_ahead(const AudioInfo& clip, const LoopPath& path, Frame from) {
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
