#include "device/device_feed.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace sori {
namespace {

/// Time waits this long for a device that has stopped asking, and then goes on without it.
constexpr Seconds kStallPatience{0.3};
/// A smaller slip is the device correcting its own reckoning.
constexpr Seconds kLeastUnderrun{0.002};
/// One gap can show as several slips in a row.
constexpr Seconds kUnderrunSpacing{0.25};
/// How long the latency and the size of a callback are remembered.
constexpr Seconds kLatencyMemory{0.25};
constexpr Seconds kBurstMemory{2};
/// No output is further behind than this, so a back end that says so is wrong.
constexpr Seconds kLongestDelay{5};

}  // namespace

DeviceFeed::DeviceFeed(Playout& playout, const StreamRequest& request, std::function<void()> on_failure)
    : playout_(playout),
      puller_(playout.new_puller()),
      rate_(request.rate),
      channels_(request.channels),
      on_failure_(std::move(on_failure)),
      last_call_(playout.clock().now()),
      heard_until_(last_call()),
      fader_(request.rate, false) {
  if (rate_ != playout.rate()) converter_ = std::make_unique<RateConverter>(playout.rate(), rate_, channels_);
}

void DeviceFeed::fail() {
  failed_ = true;
  on_failure_();
}

void DeviceFeed::render(std::span<float> out, HostTime heard_at) {
  const HostTime now = playout_.clock().now();
  last_call_ = now;
  const bool finishing = finishing_;
  const bool stopping = finishing || playout_.suspended;
  std::size_t frames = out.size() / channels_;
  if (stopping) frames = std::min(frames, fader_.frames_to_silence());

  std::span<float> played = out.first(frames * channels_);
  if (!played.empty()) {
    heard_at = std::clamp(heard_at, after(now, -kStallPatience), after(now, kLongestDelay));
    playout_.claimed_until = after(heard_at, Seconds(static_cast<double>(frames) / rate_) + kStallPatience);
    if (Playout::Turn turn(playout_, puller_); turn) {
      play(turn, played, heard_at, now);
      fader_.apply(played, channels_, !stopping && !playout_.muted);
    } else {
      played = {};
    }
  }
  std::ranges::fill(out.subspan(played.size()), 0.0F);
  if (played.size() + channels_ <= out.size()) unbroken_ = false;
  if (finishing && fader_.frames_to_silence() == 0) finished_ = true;
}

double DeviceFeed::next_frame(const Playout::Turn& turn) const {
  return static_cast<double>(turn.frame()) - (converter_ ? converter_->read_ahead() : 0);
}

void DeviceFeed::play(Playout::Turn& turn, std::span<float> out, HostTime heard_at, HostTime now) {
  if (!turn.follows_on()) {
    if (started_) count_underrun(now);
    // The very start of the mix is not faded, so that a program's first sound keeps its attack.
    fader_ = Fader(rate_, turn.frame() == 0 && !playout_.muted);
    if (converter_) converter_->reset();
    unbroken_ = false;
  }
  const double first = next_frame(turn);
  if (converter_) {
    converter_->render(turn, out);
  } else {
    turn.pull(out, channels_);
  }
  const double end = next_frame(turn);

  const Seconds delay = playout_.delay;
  const bool restart = !unbroken_ || delay != delay_;
  const Seconds slip = turn.report({first, end, after(heard_at, delay), now > heard_until(), restart});
  if (slip > kLeastUnderrun) count_underrun(now);

  const Seconds length((end - first) / playout_.rate());
  const Seconds latency = heard_at - now + length / 2;
  const Seconds known = restart ? latency : playout_.latency.load();
  playout_.latency = known + (latency - known) * std::min(1.0, length / kLatencyMemory);
  burst_ = std::max(static_cast<double>(turn.frame()) - first, burst_ * (1 - length / kBurstMemory));
  playout_.burst = static_cast<Frame>(std::ceil(burst_));

  heard_until_ = after(heard_at, length);
  delay_ = delay;
  unbroken_ = true;
  started_ = true;
}

void DeviceFeed::count_underrun(HostTime now) {
  if (now < next_underrun_) return;
  ++playout_.underruns;
  next_underrun_ = after(now, kUnderrunSpacing);
}

}  // namespace sori
