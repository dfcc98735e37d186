#pragma once

#include <array>
#include <vector>

#include "spatial/ambisonics.hpp"
#include "spatial/sofa/hrir_set.hpp"

namespace sori {

/// A direction in which the filters are fitted to a measurement.
struct SpherePoint {
  const Hrir* hrir;
  /// False where the set has a hole, and `hrir` only stands in.
  bool measured;
  /// The field of a source here.
  std::array<double, kFieldChannels> gains;
  /// The weighted least-squares fit to a value at each point is the sum of each value times its `shares`.
  std::array<double, kFieldChannels> shares;
};

/// Points spread evenly over the whole sphere, however the set's own directions are spread. Fails if the set does not
/// go all round the head.
Result<std::vector<SpherePoint>> cover_sphere(const HrirSet& set);

}  // namespace sori
