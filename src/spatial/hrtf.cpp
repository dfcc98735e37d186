#include "spatial/hrtf.hpp"

#include <fmt/core.h>

#include "spatial/hrtf_filters.hpp"
#include "spatial/sofa/design.hpp"

namespace sori {
namespace {

#include "spatial/hrtf_builtin.inc"

// The channels that change sign when left and right change places.
constexpr std::array<float, kFieldChannels> kMirror = {1, -1, 1, 1, -1, -1, 1, 1, 1, -1, -1, -1, 1, 1, 1, 1};

Result<HrtfTaps> taps_from_sofa([[maybe_unused]] Reader& sofa) {
#if SORI_WITH_SOFA
  return read_hrir_set(sofa).and_then(design_hrtf);
#else
  return fail("this build cannot read SOFA files (turn on the CMake option SORI_WITH_SOFA)");
#endif
}

}  // namespace

HrtfTaps builtin_hrtf_taps() {
  HrtfTaps taps{.rate = kBuiltinRate};
  for (int c = 0; c < kFieldChannels; ++c) {
    for (const std::int16_t tap : kBuiltinLeftEar[c]) {
      taps.ears[0][c].push_back(kBuiltinStep * static_cast<float>(tap));
      taps.ears[1][c].push_back(kMirror[c] * taps.ears[0][c].back());
    }
  }
  return taps;
}

std::shared_ptr<const HrtfFilters> builtin_hrtf(int rate) {
  return std::make_shared<const HrtfFilters>(builtin_hrtf_taps(), rate);
}

Result<std::shared_ptr<const HrtfFilters>> read_hrtf(Reader& sofa, std::string_view name, int rate) {
  const Result<HrtfTaps> taps = taps_from_sofa(sofa);
  if (!taps) return fail(fmt::format("{}: {}", name, taps.error().message));
  return std::make_shared<const HrtfFilters>(*taps, rate);
}

}  // namespace sori
