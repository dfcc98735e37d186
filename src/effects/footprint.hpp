#pragma once

#include <cstddef>

#include "sori/builtin_effects.hpp"
#include "sori/config.hpp"

// A few bytes of a file can ask for an effect that takes many megabytes, so their memory has a limit.
namespace sori::fx {

/// About how many bytes the effect would take in an engine. Of an impulse response, only the header is read.
/// What is wrong with the description is left for make_effect to say.
std::size_t footprint_of(const BuiltinEffect& description, const Config& config, int channels);

/// An error unless an engine's built-in effects may take this many bytes together.
Result<> check_footprint(std::size_t total);

}  // namespace sori::fx
