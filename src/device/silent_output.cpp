#include "device/silent_output.hpp"

#include <algorithm>

namespace sori {
namespace {

constexpr Seconds kSilentPeriod{0.01};
/// How far it mixes ahead of what is "heard", so that a late tick does not stop the heard clock.
constexpr Seconds kSilentLead{0.025};
/// After a longer gap, such as a breakpoint, time goes on from where it was instead of racing to catch up.
constexpr Seconds kLongestCatchUp{1};
constexpr Seconds kClaimCheck{0.3};
constexpr Frame kSilentChunkFrames = 512;

}  // namespace

SilentOutput::SilentOutput(Playout& playout)
    : playout_(playout),
      puller_(playout.new_puller()),
      discarded_(kSilentChunkFrames * kMaxChannels),
      worker_(playout.clock().repeat([this] { return tick(); })) {}

void SilentOutput::take_over() {
  playout_.claimed_until = HostTime::min();
  wake();
}

HostTime SilentOutput::tick() {
  const HostTime now = playout_.clock().now();
  if (playout_.suspended) {
    // Under a new name it will not follow on, and so will not make up for the time that it was suspended.
    puller_ = playout_.new_puller();
    return now + std::chrono::hours(1);
  }
  // A claim can be cut short, once a device that time was waiting for has started.
  if (const HostTime claim = playout_.claimed_until; now < claim) return std::min(claim, after(now, kClaimCheck));
  const HostTime next = after(now, kSilentPeriod);
  Playout::Turn turn(playout_, puller_);
  if (!turn || now < playout_.claimed_until.load()) return next;

  const double rate = playout_.rate();
  const Frame first = turn.frame();
  HostTime heard_at = after(anchor_time_, Seconds(static_cast<double>(first - anchor_frame_) / rate));
  const bool restart = !turn.follows_on() || now - heard_at > kLongestCatchUp;
  if (restart) {
    anchor_frame_ = first;
    anchor_time_ = heard_at = std::max(now, playout_.heard().time_of(static_cast<double>(first)));
  }

  const Frame end = first + static_cast<Frame>((kSilentLead + Seconds(now - heard_at)).count() * rate);
  if (end <= first) return next;
  const int channels = playout_.channels;
  while (turn.frame() < end) {
    turn.pull(std::span(discarded_).first(std::min(kSilentChunkFrames, end - turn.frame()) * channels), channels);
  }
  turn.report({static_cast<double>(first), static_cast<double>(end), heard_at, heard_at <= now, restart});
  playout_.latency = kSilentLead - kSilentPeriod / 2;
  playout_.burst = static_cast<Frame>(2 * kSilentPeriod.count() * rate);
  return next;
}

}  // namespace sori
