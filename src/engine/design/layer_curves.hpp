#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "bank/design/design.hpp"
#include "base/name_map.hpp"
#include "engine/design/parameter_track.hpp"
#include "sori/handles.hpp"

namespace sori {

struct GlobalParameter {
  /// A layer with a curve for it. The layer has gone if its voice index has another serial by now.
  struct User {
    std::uint64_t serial;
    std::uint32_t index;
  };

  ParameterTrack track;
  /// In the order of their plays.
  std::vector<User> users;
  std::size_t users_gone = 0;
};

/// The curves that hold for one file of a design, with their parameters looked up. All its plays share them.
struct LayerCurves {
  struct Bound {
    const Curve* curve;
    const GlobalParameter* global;
  };

  /// Those of the node and of all above it. Adds any parameter that is new.
  LayerCurves(std::shared_ptr<const Design> plan, std::shared_ptr<const std::vector<Bus>> bank_buses, int node,
              NameMap<GlobalParameter>& globals);

  /// Empty unless the curve sets a send.
  Bus bus_of(const Curve& curve) const { return curve.sets == Curve::Sets::kSend ? (*buses)[curve.bus] : Bus{}; }

  std::vector<Bound> all;
  /// The first curve for each setting, and each parameter once.
  std::vector<const Curve*> settings;
  std::vector<GlobalParameter*> parameters;
  /// They keep the curves and their buses.
  std::shared_ptr<const Design> design;
  std::shared_ptr<const std::vector<Bus>> buses;
};

inline bool sets_the_same(const Curve& a, const Curve& b) {
  const auto plain = [](Curve::Sets sets) { return sets == Curve::Sets::kPower ? Curve::Sets::kVolume : sets; };
  return plain(a.sets) == plain(b.sets) && a.bus == b.bus;
}

}  // namespace sori
