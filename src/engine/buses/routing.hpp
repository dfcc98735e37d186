#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <unordered_map>
#include <vector>

#include "engine/buses/held_value.hpp"
#include "mixer/buses/strips.hpp"
#include "sori/result.hpp"

namespace sori {

struct EngineCore;

/// The callers' side of where sound flows: which buses have strips, in what order they run, and the sends.
/// Callers hold the engine's lock. It must outlive the mixer's last block.
class Routing {
 public:
  explicit Routing(EngineCore& core);

  /// Gives the bus a strip, if it has none. An error for a stale handle or past kMaxStrips.
  Result<> make_strip(Bus bus);
  /// Once, for a bus that has a strip.
  void set_processor(Bus bus, BusProcessor* processor);

  /// Has `first` run before `then` in each block, until as many calls to forget_order. An error names a cycle.
  Result<> order_before(Bus first, Bus then);
  void forget_order(Bus first, Bus then);

  /// Sends the order, a kSetSend, from its target to the bus. While a snapshot holds the send, this only notes the
  /// level to go back to.
  Result<Ticket> set_send(const Order& order, Bus to);
  /// The same with a snapshot's level, or with none, the game's own again.
  Result<Ticket> hold_send(const Order& order, Bus to, std::optional<float> level);
  /// The `other` of a kStartSend, for the caller to send.
  Result<std::uint32_t> open_send(const Target& voice, Bus to);
  /// Frees the sends of a voice or a group that the mixer has done with.
  void drop_sends(bool is_voice, std::uint32_t index);

 private:
  struct Node {
    std::unique_ptr<Strip> strip;
    Bus bus;
    int height = -1;
    /// The buses that must run after it, with how many reasons there are.
    std::map<std::uint32_t, int> later;
  };
  struct SendRecord {
    std::uint32_t to = kNoIndex;
    /// The next from the same place, or of those that are free.
    std::uint32_t next = kNoIndex;
    /// For a send from a bus: it counts in Node::later.
    bool orders = false;
    HeldValue level;
  };

  struct Found {
    /// kNoIndex if there is no such send, and then `others` is how many the place has.
    std::uint32_t index;
    int others;
  };

  Found find_send(const Target& from, Bus to) const;
  HeldValue level_of(Found send) const { return send.index != kNoIndex ? sends_[send.index].level : HeldValue(); }
  Result<> make_room(const Found& found, Bus to);
  std::uint32_t add_send(const Target& from, Bus to);
  Result<Ticket> change_send(const Order& order, Bus to, Found found, const HeldValue& level);
  std::vector<std::uint32_t> next_after(std::uint32_t bus) const;
  bool find_path(std::uint32_t from, std::uint32_t to, std::vector<std::uint32_t>& path, std::vector<bool>& seen) const;
  int height_of(std::uint32_t bus, std::unordered_map<std::uint32_t, int>& known) const;
  void reorder();

  EngineCore& core_;
  std::map<std::uint32_t, Node> nodes_;
  /// By the mixer's index.
  std::vector<SendRecord> sends_;
  /// The first of each group, and then of each voice, by its index.
  std::array<std::vector<std::uint32_t>, 2> first_sends_;
  std::uint32_t first_free_ = kNoIndex;
};

}  // namespace sori
