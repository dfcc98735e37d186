#include <fmt/format.h>
#include <gmock/gmock.h>

#include <filesystem>

#include "stage/units/paths.hpp"
#include "stage/units/text_file.hpp"
#include "stage/units/unit_design.hpp"
#include "support/temp_dir.hpp"

namespace sori::stage {
namespace {

using testing::HasSubstr;

template <class T>
std::string error_of(const Result<T>& result) {
  return result ? "no error" : result.error().message;
}

std::string repeated(std::string_view line, int count) {
  std::string text;
  for (int i = 0; i < count; ++i) text += line;
  return text;
}

constexpr std::string_view kCleanPattern = "2\nIdle -120 0 0.5\nWalk 120 40 0\n";

TEST(PatternFile, ReadsAndWritesTheDocumentedShape) {
  const Pattern pattern = parse_pattern(kCleanPattern, "a.usp").value();
  EXPECT_EQ(pattern, (Pattern{{{UnitState::kIdle, {-120, 0}, 0.5F}, {UnitState::kWalk, {120, 40}, 0}}}));
  EXPECT_EQ(format_pattern(pattern), kCleanPattern);
}

TEST(PatternFile, TypedByHandMeansTheSame) {
  for (const char* text : {"\xEF\xBB\xBF"
                           "2\r\n\r\nIDLE\t-120\t0\t.5\r\n  walk  +120  40.0 0  \r\n\r\n",
                           "2\rIdle -120 0 0.5\rWalk 120 40 0", "\nVersion 1\n2\nIdle -1.2e2 0 0.50\nWalk 120 40 0"}) {
    EXPECT_EQ(format_pattern(parse_pattern(text, "a.usp").value()), kCleanPattern) << text;
  }
}

TEST(PatternFile, KeepsCommentsWhereTheyWere) {
  const std::string text = "# The boss\n2 # so far\nWalk 1 2 3 40 # slowly\n#Walk 5 5 0\nIdle 0 0 0\n# The end\n";
  EXPECT_EQ(format_pattern(parse_pattern(text, "a.usp").value()), text);
}

TEST(PatternFile, ErrorsGiveTheFileLineAndCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "a.usp:1: the count of waypoints is missing"},
      {"Idle 0 0 0", "a.usp:1: the count of waypoints must be a number, not \"Idle\""},
      {"\r\n2\r\nIdle 0 0 0\r\n", "a.usp:2: the count is 2, but the file has only 1"},
      {"1\nIdle 0 0 0\n\nIdle 0 0 0", "a.usp:4: this is waypoint 2, but the count on line 1 is 1"},
      {"1\nRun 0 0 0", "a.usp:2: the state must be idle or walk, not \"Run\""},
      {"1\nIdle 0 0", "a.usp:2: the wait is missing"},
      {"1\nIdle 0 0 0,5", "a.usp:2: the wait must be a number, not \"0,5\" (put spaces"},
      {"1\nIdle 0 0 -1", "a.usp:2: the wait must be from 0 to 3600"},
      {"1\nIdle nan 0 0", "a.usp:2: x must be from"},
      {"1\nIdle 0 1e99 0", "a.usp:2: y must be from"},
      {"1\nIdle 0 0 0 0", "a.usp:2: the speed must be from 0.01"},
      {"1\nIdle 0 0 0 9 {}", "a.usp:2: \"{}\" is more than this line takes"},
      {"1.5", "a.usp:1: the count of waypoints must be a whole number"},
      {"99999999999", "a.usp:1: the count of waypoints must be from 0 to 10000"},
      {"version 2\n0", "a.usp:1: the file is of version 2"},
      {std::string("\xFF\xFE\x30\0", 4), "a.usp:1: this is not plain text"},
      {"0\n" + std::string(5000, '#'), "a.usp:2: the line is over the limit"},
  };
  for (const auto& [text, error] : cases) EXPECT_THAT(error_of(parse_pattern(text, "a.usp")), HasSubstr(error));
}

class UnitFiles : public testing::Test {
 protected:
  UnitFiles() {
    std::filesystem::create_directories(dir / "My Art");
    std::filesystem::create_directories(dir / "else/where");
    dir.write("My Art/Sheet 1.png", "");
    dir.write("My Art/walk.ani", "SHEET sheet 1.PNG\r\nFrame 0 0 8 8 .1\r\nFRAME\t8 0 8 8 0.2 # second\r\n");
    dir.write("take #2.wav", "");
    dir.write("a.usp", kCleanPattern);
  }

  std::string unit_error(const std::string& text) { return error_of(read_unit(dir.write("u.unit", text))); }

  test::TempDir dir;
};

TEST_F(UnitFiles, TypedByHandLoadAndStayRightInAnotherFolder) {
  const auto unit = read_unit(dir.write("u.unit",
                                        "Name Drone #2  # the second\r\nKIND Ball\r\n\r\npattern .\\A.USP\r\n"
                                        "animation Walk my art\\walk.ani\r\nsound walk frame 2 take #2.wav\r\n"
                                        "sound die start volume 0.5 bank boom\r\n"));
  ASSERT_TRUE(unit) << error_of(unit);
  EXPECT_EQ(unit->name, "Drone #2");
  EXPECT_EQ(unit->kind, UnitKind::kBall);
  EXPECT_EQ(unit->pattern.content.waypoints.size(), 2);
  EXPECT_EQ(unit->animation(UnitState::kWalk).content.sheet, real_path(dir / "My Art/Sheet 1.png"));
  EXPECT_EQ(unit->sounds[0].frame, 1);
  EXPECT_EQ(unit->sounds[1], (UnitSound{UnitState::kDie, SoundTrigger::kStart, 0, 0.5F, "boom", true}));

  std::filesystem::create_directory_symlink(dir / "else/where", dir / "link");
  ASSERT_TRUE(write_unit(*unit, dir / "link/copy.unit"));
  EXPECT_THAT(read_text(dir / "link/copy.unit").value(), HasSubstr("animation walk \"../../My Art/walk.ani\""));
  EXPECT_EQ(read_unit(dir / "link/copy.unit").value(), *unit);
  EXPECT_EQ(read_unit(dir / "else/where/copy.unit").value(), *unit);
}

TEST_F(UnitFiles, ErrorsLeadToTheLineInEachFile) {
  dir.write("bad.ani", "sheet a.usp\nframe 0 0 0 8 1\n");
  EXPECT_THAT(unit_error("name A\nanimation idle bad.ani"),
              AllOf(HasSubstr("u.unit:2: "), HasSubstr("bad.ani:2: the width must be from 1")));
  EXPECT_THAT(unit_error("name A\n\nsound idle start no.wav"), HasSubstr("u.unit:3: cannot open the sound \"no.wav\""));
  EXPECT_THAT(unit_error("name A\nspeed 1\nspeed 2"), HasSubstr(":3: \"speed\" was given already, on line 2"));
  EXPECT_THAT(unit_error("name \"A"), HasSubstr(":1: the name has no closing quote"));
  EXPECT_THAT(unit_error("kind ball"), HasSubstr("no \"name\" line"));
  EXPECT_THAT(unit_error("name A\nsound walk frame 3 bank a\nanimation walk My Art/walk.ani"),
              HasSubstr(":2: the sound is on frame 3, but the walk animation has only 2"));
  dir.write("A.usp", "0");
  EXPECT_THAT(unit_error("name A\npattern a.USP"), HasSubstr("it could be"));
}

TEST_F(UnitFiles, KeepCommentsWhereTheyWere) {
  const std::string unit =
      "# Top\nversion 1\nname A # short\nkind ball\n# Tuned\nspeed 3\npattern a.usp # old\nloop no # for now\n"
      "# Sounds\nsound idle start bank a # loud\n# End\n";
  UnitDesign design = parse_unit(unit, dir / "a.unit").value();
  EXPECT_EQ(format_unit(design, dir / "a.unit"), unit);
  design.pattern = {};
  EXPECT_THAT(format_unit(design, dir / "a.unit"), testing::EndsWith("# End\n# old\n"));

  const std::string animation = "version 1\nsheet a.usp # any file\nloop yes\n# Blink\nframe 0 0 1 1 1 # shut\n";
  EXPECT_EQ(format_animation(parse_animation(animation, dir / "a.ani").value(), dir / "a.ani"), animation);
}

TEST_F(UnitFiles, PastALimitAreRefused) {
  EXPECT_EQ(unit_error("name A\n" + repeated("sound idle start bank a\n", kMaxUnitSounds)), "no error");
  EXPECT_THAT(unit_error(repeated("sound idle start bank a\n", kMaxUnitSounds + 1)), HasSubstr(":257: a unit has"));
  EXPECT_THAT(error_of(parse_animation(repeated("frame 0 0 1 1 1\n", 1001), "a.ani")), HasSubstr(":1001: an anim"));
  std::filesystem::resize_file(dir / "a.usp", 1ULL << 32);
  EXPECT_THAT(error_of(read_pattern(dir / "a.usp")), HasSubstr("a.usp: the file is over the limit"));
}

TEST_F(UnitFiles, AFailedSaveLeavesTheOldFile) {
  EXPECT_THAT(error_of(write_pattern({{{.wait = -1}}}, dir / "a.usp")), HasSubstr("Not saved"));
  std::filesystem::permissions(dir / "a.usp", std::filesystem::perms::owner_read);
  EXPECT_THAT(error_of(write_pattern({}, dir / "a.usp")), HasSubstr("it is read-only"));
  EXPECT_EQ(read_text(dir / "a.usp").value(), kCleanPattern);
  EXPECT_THAT(error_of(write_pattern({}, dir / "none/a.usp")), HasSubstr("none/a.usp: cannot write it"));
}

}  // namespace
}  // namespace sori::stage
