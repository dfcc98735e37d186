#pragma once

#include "spatial/hrtf_filters.hpp"
#include "spatial/sofa/hrir_set.hpp"

namespace sori {

/// Fits the filters to a set. An error gives the cause alone.
Result<HrtfTaps> design_hrtf(const HrirSet& set);

}  // namespace sori
