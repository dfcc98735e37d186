#pragma once

#include "meters/probe.hpp"
#include "meters/r128.hpp"

namespace sori {

/// Feeds a bus to libebur128, for a LoudnessMeter. Any thread.
class LoudnessProbe final : public Probe {
 public:
  explicit LoudnessProbe(const ProbeSetup& setup);

  Loudness read();
  void reset();

 private:
  void hear(const BlockRing::Piece& piece) override;

  const int rate_;
  R128 meter_;
};

}  // namespace sori
