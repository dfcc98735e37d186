#pragma once

#include <algorithm>

#include "sori/host_clock.hpp"
#include "stage/frame/scene.hpp"

namespace sori::stage {

/// However far the game lags, a picture is drawn after this many updates.
inline constexpr int kMaxUpdatesPerPicture = 5;

/// Keeps updates at kUpdateRate. A game that lags makes them up by skipping pictures. What it cannot make up before
/// the next picture is forgiven, so it slows down and never builds up a debt.
class Pacer {
 public:
  explicit Pacer(HostTime start) : next_(start) {}

  /// When the next update is due.
  HostTime next() const { return next_; }

  /// How many updates to run now, before drawing.
  int take_due(HostTime now) {
    if (now < next_) return 0;
    const auto step = std::chrono::duration_cast<HostTime::duration>(kStep);
    const auto due = (now - next_) / step + 1;
    next_ += due * step;
    return static_cast<int>(std::min<HostTime::rep>(due, kMaxUpdatesPerPicture));
  }

 private:
  HostTime next_;
};

}  // namespace sori::stage
