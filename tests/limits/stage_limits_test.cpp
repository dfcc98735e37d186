// Goes up to each limit of the stage's files, and one past it.
#ifdef SORI_WITH_STAGE

#include <functional>

#include "bullets/range.hpp"
#include "limit_rig.hpp"
#include "stage/editors/history.hpp"
#include "stage/frame/image.hpp"
#include "stage/units/unit_design.hpp"

namespace sori::test {
namespace {

using testing::HasSubstr;

class StageLimit : public testing::Test {
 protected:
  StageLimit() { folder.write("a.png", ""); }

  /// The name's ending gives the kind of file.
  std::string read(std::string_view name, const std::string& text) const {
    const std::string path = folder.write(name, text);
    const MemoryCap cap(32);
    if (name.ends_with(".usp")) return refusal(stage::read_pattern(path));
    if (name.ends_with(".ani")) return refusal(stage::read_animation(path));
    if (name.ends_with(".unit")) return refusal(stage::read_unit(path));
    if (name.ends_with(".looks")) return refusal(stage::read_barrage(folder.write("a.xml", stage::document(""))));
    return refusal(stage::read_barrage(path));
  }
  void expect_most(std::string_view name, int most, const std::string& cause,
                   const std::function<std::string(int)>& make) const {
    EXPECT_EQ(read(name, make(most)), "accepted") << cause;
    EXPECT_THAT(read(name, make(most + 1)), testing::AllOf(HasSubstr(std::string(name)), HasSubstr(cause)));
  }
  /// `line` has a {} for the value.
  void expect_edge(std::string_view name, std::string_view line, double last, double past) const {
    EXPECT_EQ(read(name, fmt::format(fmt::runtime(line), last)), "accepted") << line;
    EXPECT_THAT(read(name, fmt::format(fmt::runtime(line), past)), HasSubstr("must be from")) << line;
  }

  TempDir folder;
};

TEST_F(StageLimit, SizeOfAFileAndOfALine) {
  const std::pair<const char*, std::string> starts[] = {{"a.usp", "0\n"},
                                                        {"a.ani", "sheet a.png\nframe 0 0 1 1 1\n"},
                                                        {"a.unit", "name A\n"},
                                                        {"b.xml", stage::document("")},
                                                        {"a.looks", ""}};
  for (const auto& [name, start] : starts) {
    EXPECT_THAT(read(name, start + std::string((1 << 20) + 1 - start.size(), '\n')), HasSubstr("limit of 1048576"));
  }
  expect_most("a.usp", 4096, "limit of 4096 bytes", [](int bytes) { return "0\n" + std::string(bytes, '#'); });
}

TEST_F(StageLimit, Counts) {
  expect_most("a.usp", 10'000, "0 to 10000",
              [](int count) { return fmt::format("{}\n{}", count, repeated("Idle 0 0 0", count, "\n")); });
  expect_most("a.ani", 1000, "at most 1000 frames",
              [](int count) { return "sheet a.png\n" + repeated("frame 0 0 1 1 1", count, "\n"); });
  expect_most("a.unit", 256, "at most 256 sounds",
              [](int count) { return "name A\n" + repeated("sound idle start bank a", count, "\n"); });
}

TEST_F(StageLimit, Values) {
  expect_edge("a.usp", "1\nIdle {} 0 0", 100'000, 100'001);
  expect_edge("a.usp", "1\nIdle 0 {} 0", -100'000, -100'001);
  expect_edge("a.usp", "1\nIdle 0 0 {}", 3600, 3600.1);
  expect_edge("a.usp", "1\nIdle 0 0 0 {}", 0.01, 0.0099);
  expect_edge("a.unit", "name A\nspeed {}", 100'000, 100'001);
  expect_edge("a.unit", "name A\nsound idle start volume {} bank a", 10, 10.01);
  expect_edge("a.ani", "sheet a.png\nframe {} 0 1 1 1", 8192, 8193);
  expect_edge("a.ani", "sheet a.png\nframe 0 0 1 {} 1", 8192, 8193);
  expect_edge("a.ani", "sheet a.png\nframe 0 0 1 1 {}", 0.001, 0.00099);
  expect_edge("a.ani", "sheet a.png\nframe 0 0 1 1 {}", 3600, 3600.1);
}

TEST_F(StageLimit, SidesOfAnImage) {
  const auto load = [&](int width, int height) {
    const std::string header =
        little(2 << 16, 3) + std::string(9, '\0') + little(width, 2) + little(height, 2) + little(32, 2);
    const std::string path = padded_file(folder, "a.tga", header, header.size() + 4 * 8192);
    const MemoryCap cap(8);
    return refusal(stage::load_bitmap(path));
  };
  EXPECT_EQ(load(8192, 1), "accepted");
  EXPECT_THAT(load(8192, 8193), HasSubstr("the most is 8192 a side"));
}

TEST_F(StageLimit, StepsOfUndo) {
  const MemoryCap cap(8);
  stage::History<int> history;
  for (int step = 1; step <= 201; ++step) {
    history.now() = step;
    history.end_step();
  }
  while (history.can_undo()) history.undo();
  EXPECT_EQ(history.now(), 1);
}

TEST_F(StageLimit, BulletMl) {
  const auto steps = [](int count) { return repeated("<vanish/>", count, ""); };
  expect_most("a.xml", 1000, "holds more than 1000", [&](int count) { return stage::document(steps(count)); });
  // The document has two elements of its own, one within the other.
  expect_most("a.xml", 10'000, "more than 10000 elements", [&](int count) {
    return stage::document(repeated("<action>" + steps(999) + "</action>", 9, "") + "<action>" + steps(count - 9003) +
                           "</action>");
  });
  expect_most("a.xml", 64, "more than 64 deep", [](int depth) {
    return stage::document(repeated("<action>", depth - 2, "") + repeated("</action>", depth - 2, ""));
  });
  expect_most("a.xml", 1000, "longer than 1000 characters",
              [](int length) { return stage::document("<wait>" + std::string(length, '0') + "</wait>"); });
}

TEST_F(StageLimit, BulletMlAsItRuns) {
  const MemoryCap cap(64);
  const auto fault_of = [](const std::string& top) {
    stage::Range range(stage::document(top));
    range.run(1);
    return range.fault();
  };
  EXPECT_EQ(fault_of("<wait>1000000000</wait>"), "");
  EXPECT_THAT(fault_of("<wait>1000000001</wait>"), HasSubstr("the limit is 1000000000"));
  EXPECT_THAT(fault_of("<repeat><times>500001</times><action/></repeat>"), HasSubstr("over 500000 steps"));
  stage::Range crowd(stage::document("<repeat><times>16385</times><action><fire><bullet/></fire></action></repeat>"));
  EXPECT_EQ(crowd.run(1).size(), 16'384U);
}

TEST_F(StageLimit, OpenReferences) {
  if (!tries_large_limits()) GTEST_SKIP();
  const MemoryCap cap(512);
  stage::Range range(stage::document(
      "<repeat><times>1000</times><action><fire><bullet><speed>0</speed><actionRef label='a'/></bullet></fire>"
      "</action></repeat>",
      "<action label='a'><wait>1</wait><actionRef label='a'/></action>"));
  range.run(995);
  EXPECT_EQ(range.fault(), "");
  range.run(10);
  EXPECT_THAT(range.fault(), HasSubstr("over 1000000 references are open"));
}

}  // namespace
}  // namespace sori::test

#endif
