#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace sori {

inline constexpr std::uint64_t kEmptyHash = 0xCBF2'9CE4'8422'2325;

/// FNV-1a, which unlike std::hash is the same on every machine. `hash` is that of the bytes before these.
inline std::uint64_t stable_hash(std::span<const std::byte> bytes, std::uint64_t hash = kEmptyHash) {
  for (const std::byte byte : bytes) hash = (hash ^ static_cast<std::uint64_t>(byte)) * 0x100'0000'01B3;
  return hash;
}

}  // namespace sori
