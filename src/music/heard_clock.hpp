#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>

#include "base/seqlock.hpp"
#include "music/clock_filter.hpp"
#include "sori/units.hpp"

namespace sori {

/// Maps host time to the engine frame that the player hears, and back. One thread at a time writes, and any reads,
/// with no lock.
///
/// The map is a chain of straight pieces, and the writer only ever adds to its end, for frames that it has just
/// rendered. So no reader can see it go back or pass the last rendered frame, and it answers for the recent past.
class HeardClock {
 public:
  /// Frames that an output has been handed. They have fractions behind a resampler.
  struct Report {
    double first = 0;
    double end = 0;
    HostTime heard_at;
    /// The output had no frames left before it got these.
    bool ran_dry = false;
    /// They do not follow on from the last report's: this is another output.
    bool restart = false;
  };

  HeardClock(int rate, HostTime origin);

  /// Returns by how much the output has slipped, if this report shows a step, and else 0.
  Seconds add(const Report& report);

  /// It stands still while nothing is heard.
  double frame_at(HostTime time) const {
    double end = rendered();
    for (std::uint64_t count = count_.load(std::memory_order_acquire), oldest = oldest_of(count);;) {
      const Piece piece = pieces_[--count % kPieces].load();
      const double elapsed = Ticks(time - origin_).count() - piece.start;
      if (elapsed >= 0 || count == oldest) return std::clamp(piece.frame + elapsed * piece.frames_per_tick, 0.0, end);
      end = std::min(end, piece.frame);
    }
  }
  /// When a frame was heard or, if nothing changes, will be.
  HostTime time_of(double frame) const;
  /// The end of what has been reported.
  double rendered() const { return rendered_.load(std::memory_order_acquire); }

  /// Has song time run this far ahead of the heard frame, for a player whose calibration is negative. It changes
  /// gradually, so that song time does not go back. One thread at a time, which need not be the writer.
  void set_anticipation(Seconds time);
  /// In engine frames.
  double anticipation_at(double frame) const {
    const Anticipation ramp = anticipation_.load();
    const double most = std::max(0.0, frame - ramp.frame) / 2;
    return std::clamp(ramp.to, ramp.from - most, ramp.from + most);
  }

 private:
  struct Anticipation {
    double frame;
    double from;
    double to;
  };

  using Ticks = std::chrono::duration<double, HostTime::period>;

  /// It lasts until the next one's frame.
  struct Piece {
    double frame;
    /// In ticks since the origin.
    double start;
    double frames_per_tick;

    double tick_of(double at) const { return start + (at - frame) / frames_per_tick; }
  };

  static constexpr std::uint64_t kPieces = 256;
  /// Readers stay well clear of the pieces that the writer is about to reuse.
  static std::uint64_t oldest_of(std::uint64_t count) { return count - std::min(count, kPieces * 3 / 4); }

  /// `stopped` says that readers have seen the clock stand still, so there is no smoothness to keep.
  void extend(double end, bool stopped);

  const double rate_;
  const HostTime origin_;
  std::atomic<double> rendered_{0};
  std::atomic<std::uint64_t> count_{1};
  Seqlock<Anticipation> anticipation_;
  std::array<Seqlock<Piece>, kPieces> pieces_;

  ClockFilter filter_;
  Piece last_;
};

}  // namespace sori
