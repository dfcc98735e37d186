#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace sori::stage {

/// What a unit is doing. A pattern gives the first two. The others play their animation once.
enum class UnitState : std::uint8_t { kIdle, kWalk, kAttack, kHurt, kDie };
inline constexpr std::array kStates{UnitState::kIdle, UnitState::kWalk, UnitState::kAttack, UnitState::kHurt,
                                    UnitState::kDie};
inline constexpr std::array<std::string_view, 5> kStateNames{"idle", "walk", "attack", "hurt", "die"};

enum class UnitKind : std::uint8_t { kPlayer, kEnemy, kBall };
inline constexpr std::array<std::string_view, 3> kKindNames{"player", "enemy", "ball"};

constexpr std::string_view name_of(UnitState state) { return kStateNames[static_cast<std::size_t>(state)]; }
constexpr std::string_view name_of(UnitKind kind) { return kKindNames[static_cast<std::size_t>(kind)]; }

}  // namespace sori::stage
