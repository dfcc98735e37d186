#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "sori/result.hpp"
#include "stage/units/animation.hpp"
#include "stage/units/pattern.hpp"
#include "stage/units/state.hpp"

namespace sori::stage {

inline constexpr int kMaxUnitSounds = 256;
inline constexpr float kMaxUnitVolume = 10;

enum class SoundTrigger : std::uint8_t {
  kStart,  ///< Once, as the state begins.
  kLoop,   ///< Looped for as long as the state lasts.
  kFrame,  ///< Each time the state's animation comes to a frame.
};
inline constexpr std::array<std::string_view, 3> kTriggerNames{"start", "loop", "frame"};

struct UnitSound {
  UnitState state = UnitState::kIdle;
  SoundTrigger trigger = SoundTrigger::kStart;
  /// For kFrame: counted from 0 here, and from 1 in files.
  int frame = 0;
  float volume = 1;
  /// An audio file's absolute path, or the id of a sound in a bank.
  std::string source;
  bool in_bank = false;
  Comment comment;

  bool operator==(const UnitSound&) const = default;
};

/// What a file holds, and the file's absolute path, which is empty if there is none.
template <class Content>
struct Linked {
  std::string path;
  Content content;

  bool operator==(const Linked&) const = default;
};

/// A `.unit` file, with the pattern and animations that it names. See docs/stage-formats.md.
struct UnitDesign {
  std::string name = "Unit";
  UnitKind kind = UnitKind::kEnemy;
  float speed = kDefaultSpeed;
  Linked<Pattern> pattern;
  /// Whether the pattern repeats.
  bool loop = false;
  std::array<Linked<Animation>, kStateNames.size()> animations;
  std::vector<UnitSound> sounds;
  Comments comments;

  Linked<Animation>& animation(UnitState state) { return animations[static_cast<std::size_t>(state)]; }
  const Linked<Animation>& animation(UnitState state) const { return animations[static_cast<std::size_t>(state)]; }

  bool operator==(const UnitDesign&) const = default;
};

/// `path` is where the text is or will be: errors name it, and the paths in the text are relative to it. The pattern
/// and the animations are read too.
Result<UnitDesign> parse_unit(std::string_view text, const std::string& path);
Result<UnitDesign> read_unit(const std::string& path);
std::string format_unit(const UnitDesign& unit, const std::string& path);
/// Writes the `.unit` file alone, atomically. What would not load again is refused.
Result<> write_unit(const UnitDesign& unit, const std::string& path);

}  // namespace sori::stage
