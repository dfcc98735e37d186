#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "engine/buses/effect_book.hpp"
#include "engine/buses/rack.hpp"
#include "meters/pump.hpp"

namespace sori {

struct EngineCore;

/// A rack for each bus that has effects or is listened to. It outlives the audio thread.
class Racks final : MixClock {
 public:
  /// Each has a thread of its own, so that a slow disk or callback holds up nothing else.
  enum class Lane { kMeters, kTaps, kRecorders };

  explicit Racks(EngineCore& core) : effects(core), core_(core) {}

  /// Any thread.
  ProbeSetup probe_setup() const;
  int most_channels() const;
  /// The bytes that the effect would take here.
  std::size_t footprint_of(const BuiltinEffect& effect) const;
  /// The bytes that the engine's effects take now. Not under the lock.
  std::size_t footprint();
  /// Finishes every probe while the clock can still be read. Not under the lock.
  void close();

  // Under the engine's lock.

  /// It is made on first use, and lasts as long as the engine.
  Result<Rack*> rack(Bus bus);
  /// `what` names the probe in messages.
  Result<> attach(Bus bus, const std::shared_ptr<Probe>& probe, Lane lane, std::string_view what);
  /// Reports faults, and frees what the audio thread has let go of.
  void collect();

  ChainNews news;
  EffectBook effects;

 private:
  struct Attached {
    std::shared_ptr<Probe> probe;
    std::string label;
  };

  Frame rendered() const override;
  Frame heard() const override;
  HostTime time_of(Frame frame) const override;

  EngineCore& core_;
  std::optional<BlockTempo> tempo_;
  /// By the bus's index.
  std::unordered_map<std::uint32_t, std::unique_ptr<Rack>> racks_;
  std::vector<Attached> probes_;
  Pump pumps_[3]{Pump(std::chrono::milliseconds(50)), Pump(std::chrono::milliseconds(5)),
                 Pump(std::chrono::milliseconds(50))};
};

}  // namespace sori
