#include "effects/footprint.hpp"

#include <fmt/core.h>

#include "effects/stock_effect.hpp"

namespace sori::fx {
namespace {

constexpr std::size_t kMaxEffectMegabytes = 1024;
// What any effect takes besides the sound that it holds.
constexpr std::size_t kLeastEffectBytes = 8 << 10;

}  // namespace

std::size_t footprint_of(const BuiltinEffect& description, const Config& config, int channels) {
  const EffectType* const type = find_effect_type(description.type);
  if (type == nullptr || recipe_of(*type).seconds_held == nullptr) return kLeastEffectBytes;
  AudioInfo response;
  if (type->needs_file) {
    const auto decoder = open_impulse_response(description.file, *config.files, config.codecs);
    if (!decoder) return kLeastEffectBytes;
    response = (*decoder)->info();
  }
  const double samples = recipe_of(*type).seconds_held(channels, response) * config.rate;
  return kLeastEffectBytes + static_cast<std::size_t>(samples) * sizeof(float);
}

Result<> check_footprint(std::size_t total) {
  if (total <= kMaxEffectMegabytes << 20) return {};
  return fail(fmt::format(
      "with this one the effects would take {} MB, and the limit is {} MB; let buses share a delay, reverb or "
      "convolution through sends",
      ((total - 1) >> 20) + 1, kMaxEffectMegabytes));
}

}  // namespace sori::fx
