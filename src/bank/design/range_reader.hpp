#pragma once

#include <optional>

#include "bank/table.hpp"

namespace sori {

/// A number, or a list of two that are the ends of a range.
std::optional<RandomRange> read_range(JsonValue value, double min, double max);

/// The entry's keys were read with one draw from each range. This gives the design those that can change from play to
/// play, and tells whether there are any.
bool take_over_ranges(JsonValue sound, SoundEntry& entry, Design& design, DesignNode& root);

}  // namespace sori
