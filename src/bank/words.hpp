#pragma once

#include <array>
#include <span>
#include <string_view>

// Spellings that banks, timelines and recordings share.
namespace sori {

/// The words for an enum's values, in their order.
using Words = std::span<const std::string_view>;

inline constexpr auto kHoldWords = std::to_array<std::string_view>({"auto", "decoded", "compressed", "streamed"});
inline constexpr auto kStealWords = std::to_array<std::string_view>({"oldest", "quietest", "none"});
inline constexpr auto kRolloffWords = std::to_array<std::string_view>({"inverse", "linear", "exponential", "curve"});
inline constexpr auto kMusicPointWords = std::to_array<std::string_view>({"now", "beat", "bar", "marker", "end"});

inline constexpr std::string_view kSoundPrefix = "sound:";
inline constexpr std::string_view kTagPrefix = "tag:";
inline constexpr std::string_view kBusPrefix = "bus:";

inline std::string_view without_prefix(std::string_view text, std::string_view prefix) {
  return text.substr(text.starts_with(prefix) ? prefix.size() : 0);
}

}  // namespace sori
