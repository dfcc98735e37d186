#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sori/result.hpp"
#include "stage/frame/geometry.hpp"
#include "stage/units/comment.hpp"

namespace sori::stage {

inline constexpr int kMaxAnimationFrames = 1000;
inline constexpr int kMaxSheetPixels = 8192;
inline constexpr float kMinFrameSeconds = 0.001F;
inline constexpr float kMaxFrameSeconds = 3600;

/// A rectangle of a sprite sheet, from its top left corner, and how long it shows.
struct AnimationFrame {
  int x = 0;
  int y = 0;
  int width = 1;
  int height = 1;
  float seconds = 0.1F;
  Comment comment;

  bool operator==(const AnimationFrame&) const = default;
};

inline Rect rect_of(const AnimationFrame& frame) {
  return {static_cast<float>(frame.x), static_cast<float>(frame.y), static_cast<float>(frame.width),
          static_cast<float>(frame.height)};
}

/// An `.ani` file. See docs/stage-formats.md.
struct Animation {
  /// The image's absolute path.
  std::string sheet;
  /// A file has at least one.
  std::vector<AnimationFrame> frames;
  /// Whether it repeats, or holds its last frame. Attack, hurt and die never repeat.
  bool loop = true;
  Comments comments;

  bool operator==(const Animation&) const = default;
};

/// `path` is where the text is or will be: errors name it, and the paths in the text are relative to it.
Result<Animation> parse_animation(std::string_view text, const std::string& path);
Result<Animation> read_animation(const std::string& path);
std::string format_animation(const Animation& animation, const std::string& path);
/// Atomic. What would not load again is refused.
Result<> write_animation(const Animation& animation, const std::string& path);

}  // namespace sori::stage
