#pragma once

#include <array>
#include <vector>

#include "sori/file_system.hpp"
#include "sori/result.hpp"

namespace sori {

/// A unit vector in SOFA's axes.
struct HeadDirection {
  double ahead;
  double left;
  double up;
};

/// What each ear, left then right, heard of an impulse from one place.
struct Hrir {
  HeadDirection direction;
  double distance;
  std::array<std::vector<float>, 2> ears;
  /// In samples, on top of whatever delay the responses hold.
  std::array<double, 2> delays;
};

struct HrirSet {
  double rate;
  std::vector<Hrir> measurements;
};

/// An error gives the cause alone.
Result<HrirSet> read_hrir_set(Reader& sofa);

}  // namespace sori
