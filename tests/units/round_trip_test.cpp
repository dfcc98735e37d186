#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <filesystem>

#include "stage/units/paths.hpp"
#include "stage/units/unit_design.hpp"
#include "support/temp_dir.hpp"

namespace sori::stage {
namespace {

int any_int(int low, int high) { return *rc::gen::resize(100, rc::gen::inRange(low, high + 1)); }

float any_float(float low, float high) { return std::lerp(low, high, static_cast<float>(any_int(0, 99'991)) / 99'991); }

/// Made of the pieces most likely to confuse the reader.
std::string any_text() {
  static const std::vector<std::string> pieces{"a", " ", "#", " # ", "\"", "bank", "Volume", "2", "소리", "%s", "\t"};
  std::string text;
  for (int count = any_int(1, 4); count > 0; --count) text += pieces[any_int(0, 10)];
  return text;
}

Pattern any_pattern() {
  Pattern pattern;
  if (any_int(0, 1) == 1) pattern.comments = {{kTopOfFile, {"# a # note\n"}}, {"count", {"", "all"}}};
  for (int count = any_int(0, 8); count > 0; --count) {
    Waypoint& waypoint = pattern.waypoints.emplace_back();
    waypoint.state = static_cast<UnitState>(any_int(0, 1));
    waypoint.place = {any_float(-kMaxPixels, kMaxPixels), any_float(-1, 1)};
    waypoint.wait = any_float(0, kMaxWaitSeconds);
    if (any_int(0, 1) == 1) waypoint.speed = any_float(kMinSpeed, kMaxSpeed);
    if (any_int(0, 1) == 1) waypoint.comment = {"#" + any_text() + ">\n", "<" + any_text() + ">"};
  }
  return pattern;
}

TEST(RoundTrip, AUnitAndItsFilesLoadAsTheyWereSaved) {
  EXPECT_TRUE(rc::check([] {
    const test::TempDir dir;
    std::filesystem::create_directories(dir / "x/b c");
    const auto any_path = [&](const char* ending) {
      return real_path(dir / (std::array{"", "x/", "x/b c/"}[any_int(0, 2)] + any_text() + ending));
    };
    const auto any_file = [&] { return dir.write(any_path(""), ""); };

    UnitDesign unit{.name = any_text(),
                    .kind = static_cast<UnitKind>(any_int(0, 2)),
                    .speed = any_float(kMinSpeed, kMaxSpeed),
                    .pattern = {any_path(".usp"), any_pattern()},
                    .loop = any_int(0, 1) == 1};
    RC_ASSERT(write_pattern(unit.pattern.content, unit.pattern.path).has_value());

    const auto state = static_cast<UnitState>(any_int(0, 4));
    auto& [path, animation] = unit.animation(state) = {any_path(".ani"), {any_file(), {}, any_int(0, 1) == 1}};
    for (int count = any_int(1, 5); count > 0; --count) {
      animation.frames.push_back({any_int(0, kMaxSheetPixels), any_int(0, 9), any_int(1, kMaxSheetPixels),
                                  any_int(1, 9), any_float(kMinFrameSeconds, 2)});
      UnitSound sound{state, static_cast<SoundTrigger>(any_int(0, 2))};
      if (sound.trigger == SoundTrigger::kFrame) sound.frame = static_cast<int>(animation.frames.size()) - 1;
      if (any_int(0, 1) == 1) sound.volume = any_float(0, kMaxUnitVolume);
      sound.in_bank = any_int(0, 1) == 1;
      sound.source = sound.in_bank ? any_text() : any_file();
      unit.sounds.push_back(sound);
    }
    RC_ASSERT(write_animation(animation, path).has_value());

    const std::string file = any_path(".unit");
    RC_LOG() << format_unit(unit, file);
    RC_ASSERT(write_unit(unit, file).has_value());
    RC_ASSERT(read_unit(file).value() == unit);
  }));
}

TEST(RoundTrip, ADamagedPatternLoadsOrNamesALine) {
  EXPECT_TRUE(rc::check([] {
    std::string text = format_pattern(any_pattern());
    text.replace(any_int(0, static_cast<int>(text.size())), any_int(0, 3), any_text());
    const auto pattern = parse_pattern(text, "a.usp");
    if (pattern) {
      RC_ASSERT(parse_pattern(format_pattern(*pattern), "a.usp").value() == *pattern);
    } else {
      RC_ASSERT(testing::Value(pattern.error().message, testing::ContainsRegex("^a.usp:[0-9]+: ")));
    }
  }));
}

}  // namespace
}  // namespace sori::stage
