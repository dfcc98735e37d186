#pragma once

#include <utility>

#include "meters/probe.hpp"
#include "sori/tap.hpp"

namespace sori {

/// Passes a bus's blocks to the game, for a MixTap.
class TapProbe final : public Probe {
 public:
  TapProbe(const ProbeSetup& setup, TapCallback callback)
      : Probe(setup, Reach::kMixed, Seconds(2)), callback_(std::move(callback)) {}

 private:
  void hear(const BlockRing::Piece& piece) override {
    callback_({piece.samples, piece.channels, piece.frame, clock()->time_of(piece.frame)});
  }
  // What the callback holds goes now, and not whenever the engine lets go of the probe.
  void finish() override { callback_ = nullptr; }

  TapCallback callback_;
};

}  // namespace sori
