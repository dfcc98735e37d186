#pragma once

#include "base/channel.hpp"
#include "effects/bus_processor.hpp"
#include "effects/chain.hpp"
#include "meters/probe.hpp"

namespace sori {

class EngineSongClock;
class Tape;

/// The song's tempo for effects, worked out once a block. Audio thread.
class BlockTempo {
 public:
  BlockTempo(const EngineSongClock& clock, Tape* tape) : clock_(clock), tape_(tape) {}

  float bpm_at(Frame start);

 private:
  const EngineSongClock& clock_;
  Tape* tape_;
  Frame start_ = -1;
  Voice ended_;
  float bpm_ = EffectBlock().bpm;
};

/// All that is done to one bus besides mixing it: its effects, its part as a side chain, and its probes.
class Rack final : public BusProcessor {
 public:
  Rack(BlockTempo& tempo, ChainNews& news, bool at_rest) : chain(news, at_rest), tempo_(tempo) {}

  /// Callers, one at a time. They own the probe, and may free it once it is closed and released.
  void add(Probe& probe) {
    arrivals_.push(&probe);
    arrivals_.publish();
  }

  void obey(std::uint32_t what, double value, Frame fade, Frame now) override { chain.obey(what, value, fade, now); }
  bool process(Block& block, int channels, Frame start, bool sounding) override;
  void observe(const Block* block, int channels, Frame start) override;

  SideChain side;
  Chain chain;

 private:
  BlockTempo& tempo_;
  Channel<Probe*> arrivals_{0};
  Probe* probes_ = nullptr;
};

}  // namespace sori
