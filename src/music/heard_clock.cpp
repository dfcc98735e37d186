#include "music/heard_clock.hpp"

#include <cmath>

namespace sori {
namespace {

constexpr double kTicksPerSecond = static_cast<double>(HostTime::period::den) / HostTime::period::num;

/// In seconds. Long pieces keep a read short, and give about twenty seconds of history.
constexpr double kPieceLength = 0.1;
/// An error up to this is slewed away over kSlewTime. At a larger one the clock waits, or jumps ahead.
constexpr double kLargestSlewedError = 0.008;
constexpr double kSlewTime = 0.3;
/// At this a 60 Hz frame is 0.13 ms longer or shorter, which cannot be seen.
constexpr double kFastestSlew = 0.008;
/// A report that is later than this after the output ran dry is a gap in the sound, and not jitter.
constexpr double kShortestGap = 0.002;

}  // namespace

HeardClock::HeardClock(int rate, HostTime origin) : rate_(rate), origin_(origin), last_{0, 0, rate / kTicksPerSecond} {
  pieces_[0].store(last_);
  filter_.restart(0, 0);
}

Seconds HeardClock::add(const Report& report) {
  const double audio = report.first / rate_;
  const double heard = Seconds(report.heard_at - origin_).count();
  const double lateness = heard - filter_.heard_at(audio);
  double step = 0;
  if (report.restart) {
    filter_.restart(audio, heard);
  } else if (report.ran_dry && lateness > kShortestGap) {
    filter_.step_to(audio, heard);
    step = lateness;
  } else {
    step = filter_.update(audio, heard);
  }
  if (report.end > rendered()) extend(report.end, report.ran_dry || rendered() == 0);
  return Seconds(step);
}

void HeardClock::extend(double end, bool stopped) {
  const double frame = rendered();
  const double joint = last_.tick_of(frame);
  const double error = filter_.heard_at(frame / rate_) - joint / kTicksPerSecond;
  const bool jump = std::abs(error) > (stopped ? kShortestGap : kLargestSlewedError);
  if (jump || end - last_.frame > kPieceLength * rate_) {
    const double slew_time = std::max(kSlewTime, 2 * (end - frame) / rate_);
    const double slew = jump ? 0 : std::clamp(error / slew_time, -kFastestSlew, kFastestSlew);
    last_ = {frame, jump ? joint + error * kTicksPerSecond : joint, rate_ / (filter_.pace() + slew) / kTicksPerSecond};
    const std::uint64_t count = count_.load(std::memory_order_relaxed);
    pieces_[count % kPieces].store(last_);
    count_.store(count + 1, std::memory_order_release);
  }
  rendered_.store(end, std::memory_order_release);
}

void HeardClock::set_anticipation(Seconds time) {
  const double frames = time.count() * rate_;
  if (frames == anticipation_.load().to) return;
  const double frame = rendered();
  anticipation_.store({frame, anticipation_at(frame), frames});
}

HostTime HeardClock::time_of(double frame) const {
  // A piece's slew is not meant to last, so frames to come are reckoned at the plain rate.
  const double known = std::min(frame, rendered());
  for (std::uint64_t count = count_.load(std::memory_order_acquire), oldest = oldest_of(count);;) {
    const Piece piece = pieces_[--count % kPieces].load();
    if (piece.frame > known && count != oldest) continue;
    constexpr double kFarthest = 1e9 * kTicksPerSecond;
    const double ticks = piece.tick_of(known) + (frame - known) / rate_ * kTicksPerSecond;
    return origin_ + std::chrono::round<HostTime::duration>(Ticks(std::clamp(ticks, -kFarthest, kFarthest)));
  }
}

}  // namespace sori
