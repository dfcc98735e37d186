#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/name_map.hpp"
#include "mixer/command.hpp"
#include "mixer/design/layer_curves.hpp"

namespace sori {

struct Design;
struct EngineCore;

/// The callers' side of the parameters: their names, and the values last asked for. Callers hold the lock.
class ParameterBook {
 public:
  struct Entry {
    std::uint32_t index = 0;
    double value = 0;
    LiveParameter* live = nullptr;
  };

  explicit ParameterBook(EngineCore& core) : core_(core) {}

  /// Sends a kSetParameter. Its target is the lead of a designed play, or else empty for the global one.
  void set(Order order, std::string_view name);
  double value(Voice lead, std::string_view name) const;
  /// Frees the values that a play had of its own.
  void voice_ended(std::uint32_t lead);

  /// The curves of a design's node and of all above it, or null if there are none. `buses` are its bank's.
  std::unique_ptr<LayerCurves> bind(const Design& design, int node, const std::vector<Bus>& buses);

  const NameMap<Entry>& globals() const { return globals_; }
  /// For the `other` of an order.
  const std::string& name_of(std::uint32_t index) const { return *names_[index]; }

 private:
  using Named = NameMap<Entry>::value_type;

  // These give null, with a complaint, past a limit.
  Named* global(std::string_view name);
  Entry* own(std::uint32_t lead, const Named& replaced);
  bool has_room() const;
  Entry open(const std::string& name, const LiveParameter* replaces);

  EngineCore& core_;
  NameMap<Entry> globals_;
  /// By the index of the lead, and then of the global one.
  std::unordered_map<std::uint32_t, std::map<std::uint32_t, Entry>> own_;
  std::vector<const std::string*> names_;
  std::vector<std::uint32_t> free_;
};

}  // namespace sori
