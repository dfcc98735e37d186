#pragma once

#include <array>
#include <string_view>

namespace sori {

/// The buses that every engine and every bank starts with. The first is the parent of the others.
inline constexpr auto kBuiltinBusNames = std::to_array<std::string_view>({"master", "music", "sfx", "ui"});
/// Their places in that list, which are also their numbers in a bank.
inline constexpr int kMasterBus = 0;
inline constexpr int kMusicBus = 1;
inline constexpr int kSfxBus = 2;

}  // namespace sori
