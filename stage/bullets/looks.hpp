#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sori/result.hpp"

namespace sori::stage {

enum class Rotation : std::uint8_t {
  kNone,
  kHeading,  ///< The top of the image leads.
  kSpin,
};

/// What BulletML leaves unsaid about the bullets with one label.
struct BulletKind {
  /// Empty for bullets with no label.
  std::string label;
  /// An absolute path. Without one, the game chooses.
  std::string image;
  Rotation rotation = Rotation::kNone;
  /// For kSpin: degrees a second, clockwise.
  float spin = 0;
  float opacity = 1;
  /// How many of the player's shots destroy it. At 0 they pass through.
  int durability = 0;
  /// Of the part that hurts, in pixels.
  float radius = 4;
  /// The id of the sound that firing it makes. Without one, the game chooses.
  std::string sound;
  /// As "FILE:LINE", for a game to say where an image or a sound that it cannot use was named.
  std::string image_named_at;
  std::string sound_named_at;

  bool operator==(const BulletKind&) const = default;
};

/// Reads a `.looks` file, as in docs/stage-formats.md. Gives a kind for each of `labels`, in their order. The first
/// label is the empty one. Errors name `path`, and images are relative to it.
Result<std::vector<BulletKind>> parse_looks(std::string_view text, const std::string& path,
                                            std::span<const std::string> labels);

}  // namespace sori::stage
