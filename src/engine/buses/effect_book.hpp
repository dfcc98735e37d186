#pragma once

#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/generation.hpp"
#include "engine/buses/held_value.hpp"
#include "engine/buses/rack.hpp"
#include "sori/result.hpp"

namespace sori {

struct BuiltinEffect;
struct EngineCore;

/// The callers' side of an effect on a bus.
struct EffectRecord {
  Insert& insert() const { return link->insert; }
  bool is_removed() const { return insert().setting(Insert::kRemoved).get() != 0; }

  EffectId handle;
  Bus bus;
  Bus side_chain;
  std::string name;
  std::shared_ptr<Chain::Link> link;
  /// By Insert::Control.
  std::vector<HeldValue> controls;
  /// 0 for a game's own.
  std::size_t footprint = 0;
};

/// Every effect that the audio thread has or may still have. Callers hold the engine's lock.
class EffectBook {
 public:
  explicit EffectBook(EngineCore& core) : core_(core) {}

  /// Takes a prepared effect, unless it fails. `builtin` is null for a game's own.
  Result<EffectId> add(Bus bus, std::unique_ptr<Effect>& effect, const EffectOptions& options,
                       const BuiltinEffect* builtin, std::size_t footprint);
  /// Null once it has been removed.
  EffectRecord* find(EffectId effect);
  /// Those of a bus that have not been removed, in order.
  std::vector<EffectRecord*> on(Bus bus);

  /// While a snapshot holds the control, this only notes the value to go back to.
  Ticket order(EffectRecord& record, std::uint32_t control, float value, Seconds fade, Frame at);
  /// Puts a snapshot's value in force, or with none, the game's own again.
  void hold(EffectRecord& record, std::uint32_t control, std::optional<float> value, Seconds fade, Frame at);
  /// Reports faults, and frees what the audio thread has released.
  void collect();

  /// The bytes that the built-in ones take, with those that are still ringing out.
  std::size_t footprint() const { return footprint_; }
  /// Such as `"reverb" on bus "cave"`.
  std::string describe(const EffectRecord& record) const;

 private:
  Result<const SideChain*> listen_to(Bus side_chain, Bus bus);
  std::uint32_t free_id();
  Ticket send(EffectRecord& record, std::uint32_t control, Seconds fade, Frame at);

  EngineCore& core_;
  std::unordered_map<std::uint32_t, EffectRecord> records_;
  /// By the bus's index.
  std::unordered_map<std::uint32_t, std::vector<EffectRecord*>> chains_;
  std::size_t footprint_ = 0;
  std::uint32_t last_id_ = 0;
  Generations generations_;
};

}  // namespace sori
