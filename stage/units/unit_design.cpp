#include "stage/units/unit_design.hpp"

#include <fmt/format.h>

#include "stage/units/line_reader.hpp"
#include "stage/units/line_writer.hpp"
#include "stage/units/paths.hpp"
#include "stage/units/text_file.hpp"

namespace sori::stage {
namespace {

constexpr std::array<std::string_view, 7> kUnitKeys{"name", "kind", "speed", "pattern", "loop", "animation", "sound"};

UnitState read_state(LineReader& in) { return static_cast<UnitState>(in.choice("the state", kStateNames)); }

template <class Content>
Linked<Content> read_linked(LineReader& in, std::string_view what, Result<Content> (*read)(const std::string&)) {
  const std::string path = in.file(what);
  if (path.empty()) return {};
  auto content = read(path);
  if (content) return {path, std::move(*content)};
  in.refuse(content.error().message);
  return {};
}

UnitSound read_sound(LineReader& in) {
  UnitSound sound{.state = read_state(in)};
  sound.trigger = static_cast<SoundTrigger>(in.choice("the sound's moment", kTriggerNames));
  if (sound.trigger == SoundTrigger::kFrame) sound.frame = in.whole_number("the frame", 1, kMaxAnimationFrames) - 1;
  if (in.accept("volume")) sound.volume = in.number("the volume", 0, kMaxUnitVolume);
  sound.in_bank = in.accept("bank");
  sound.source = sound.in_bank ? in.rest("the sound's id") : in.file("the sound");
  sound.comment = in.take_comment();
  return sound;
}

void check_frame(LineReader& in, int line, const UnitSound& sound, const UnitDesign& unit) {
  const auto frames = std::ssize(unit.animation(sound.state).content.frames);
  if (sound.trigger != SoundTrigger::kFrame || sound.frame < frames) return;
  const std::string_view state = name_of(sound.state);
  in.refuse_at(line, frames == 0 ? fmt::format("the sound is on a frame, but {} has no animation", state)
                                 : fmt::format("the sound is on frame {}, but the {} animation has only {}",
                                               sound.frame + 1, state, frames));
}

std::string format_sound(const UnitSound& sound, const std::string& path) {
  std::string text =
      fmt::format("sound {} {}", name_of(sound.state), kTriggerNames[static_cast<std::size_t>(sound.trigger)]);
  if (sound.trigger == SoundTrigger::kFrame) text += fmt::format(" {}", sound.frame + 1);
  if (sound.volume != 1) text += fmt::format(" volume {}", sound.volume);
  if (sound.in_bank) return fmt::format("{} bank {}", text, as_value(sound.source));
  return fmt::format("{} {}", text, as_value(relative_path(sound.source, path)));
}

}  // namespace

Result<UnitDesign> parse_unit(std::string_view text, const std::string& path) {
  LineReader in(text, path);
  UnitDesign unit{.name = ""};
  std::vector<int> sound_lines;
  while (in.next_line()) {
    const std::string_view key = kUnitKeys[in.choice("the key", kUnitKeys)];
    if (key != "animation" && key != "sound") in.only_once(key);
    if (key == "name") {
      unit.name = in.rest("the name");
    } else if (key == "kind") {
      unit.kind = static_cast<UnitKind>(in.choice("the kind", kKindNames));
    } else if (key == "speed") {
      unit.speed = in.number("the speed", kMinSpeed, kMaxSpeed);
    } else if (key == "pattern") {
      unit.pattern = read_linked(in, "the pattern", read_pattern);
    } else if (key == "loop") {
      unit.loop = in.yes_or_no("loop");
    } else if (key == "animation") {
      const UnitState state = read_state(in);
      in.only_once(fmt::format("animation {}", name_of(state)));
      unit.animation(state) = read_linked(in, "the animation", read_animation);
    } else if (unit.sounds.size() < kMaxUnitSounds) {
      unit.sounds.push_back(read_sound(in));
      sound_lines.push_back(in.line());
    } else {
      in.refuse(fmt::format("a unit has at most {} sounds", kMaxUnitSounds));
    }
  }
  if (unit.name.empty()) in.refuse("the file ends with no \"name\" line");
  for (std::size_t i = 0; i < unit.sounds.size(); ++i) check_frame(in, sound_lines[i], unit.sounds[i], unit);
  unit.comments = in.comments();
  return in.finish(std::move(unit));
}

Result<UnitDesign> read_unit(const std::string& path) { return read_parsed(path, parse_unit); }

std::string format_unit(const UnitDesign& unit, const std::string& path) {
  LineWriter out(unit.comments);
  const auto link = [&](const std::string& key, const std::string& file) {
    if (!file.empty()) out.setting(key, as_value(relative_path(file, path)));
  };
  out.setting("version", std::to_string(kFormatVersion));
  out.setting("name", as_value(unit.name));
  out.setting("kind", name_of(unit.kind));
  out.setting("speed", fmt::format("{}", unit.speed));
  link("pattern", unit.pattern.path);
  if (unit.loop || unit.comments.contains("loop")) out.setting("loop", unit.loop ? "yes" : "no");
  for (const UnitState state : kStates) link(fmt::format("animation {}", name_of(state)), unit.animation(state).path);
  for (const UnitSound& sound : unit.sounds) out.line(format_sound(sound, path), sound.comment);
  return out.finish();
}

Result<> write_unit(const UnitDesign& unit, const std::string& path) {
  return write_checked(path, format_unit(unit, path), parse_unit);
}

}  // namespace sori::stage
