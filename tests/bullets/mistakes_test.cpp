#include <rapidcheck/gtest.h>

#include "bullets/range.hpp"
#include "support/temp_dir.hpp"

namespace sori::stage {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

std::string refusal(const std::string& xml, const std::string& looks = "") {
  const auto barrage = parse_barrage(xml, looks, "a.xml");
  return barrage ? "" : barrage.error().message;
}

std::string fault_of(const std::string& xml) {
  Range range(xml);
  range.run(3);
  return range.fault();
}

std::string repeated(const std::string& text, int times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

const std::string& two_kinds() {
  static const std::string xml = document("<fire><bullet label='Mine'/></fire><fire><bullet/></fire>");
  return xml;
}

TEST(BulletMistakes, AreRefusedWithTheirLine) {
  const std::pair<std::string, std::string> cases[] = {
      {"", "a.xml:1: broken XML: no element found"},
      {document("\n<fire>\n"), "a.xml:4: the <fire> of line 3 is not closed"},
      {"<svg/>", "a.xml:1: expected <bulletml>, not <svg>"},
      {"<bulletml><bullet label='top'/></bulletml>", "a.xml:1: nothing would run"},
      {"<?xml version='1.0' encoding='Shift_JIS'?><bulletml/>", "a.xml:1: broken XML: unknown encoding; save it as"},
      {"<!DOCTYPE bulletml SYSTEM 'b.dtd'>" + document("&x;"), "a.xml:2: the entity &x; is not defined"},
      {document("<Fire/>"), "a.xml:2: <action> cannot hold <Fire>, only <fire>"},
      {document("30"), "a.xml:2: <action> cannot hold text"},
      {document("<fire/>"), "a.xml:2: <fire> needs <bullet> or <bulletRef>"},
      {document("<fire><bullet/><bullet/></fire>"), "a.xml:2: <fire> holds more than 1 <bullet>"},
      {document("<repeat><action/></repeat>"), "a.xml:2: <repeat> needs <times>"},
      {document("<changeSpeed><speed>1</speed></changeSpeed>"), "a.xml:2: <changeSpeed> needs <term>"},
      {document("<fire><speed type='aim'>1</speed><bullet/></fire>"), "a.xml:2: the type of <speed> is one of"},
      {document("<action lable='x'/>"), "a.xml:2: <action> has no attribute \"lable\""},
      {document("<actionRef/>"), "a.xml:2: <actionRef> needs a label"},
      {document("\r\n<fireRef label='top'/>"), "a.xml:3: no <fire> has the label \"top\""},
      {document("<actionRef label='top'/>", "<action label='top'/>"),
       "a.xml:2: the label \"top\" could mean line 2 or"},
      {document("<wait/>"), "a.xml:2: in the formula \"\", expected a number"},
      {document("<wait>2*(3</wait>"), "a.xml:2: in the formula \"2*(3\", expected \")\" at its end"},
      {document("<wait>1,5</wait>"), "a.xml:2: in the formula \"1,5\", expected +, -, * or / at \",5\""},
      {document("<wait>1+$foo</wait>"), "a.xml:2: in the formula \"1+$foo\", expected a number"},
      {document("<wait>$0</wait>"), "a.xml:2: in the formula \"$0\", expected a number"},
      {document("<wait>" + repeated("(", 5000) + "</wait>"), "a.xml:2: the formula is longer than 1000"},
      {document(repeated("<action>", 100)), "a.xml:2: elements nest more than 64 deep"},
      {document(repeated("<vanish/>", 1001)), "a.xml:2: <action> holds more than 1000"},
      {document(repeated("<vanish/>", 10'000)), "a.xml:2: the file has more than 10000 elements"},
      {document(std::string(1 << 20, ' ')), "a.xml: the file is over the limit"},
  };
  for (const auto& [xml, message] : cases) EXPECT_THAT(refusal(xml), StartsWith(message));
  EXPECT_THAT(read_barrage("absent.xml").error().message, StartsWith("absent.xml: "));
}

TEST(BulletMistakes, ThatWouldHangStopTheFile) {
  const std::string endless = "one frame takes over 500000 steps";
  EXPECT_THAT(fault_of(document("\n<repeat><times>999999999</times><action/></repeat>")),
              StartsWith("a.xml:3: " + endless));
  EXPECT_THAT(fault_of(document("<actionRef label='top'><param>1</param></actionRef>")), HasSubstr(endless));
  EXPECT_THAT(fault_of(document("<repeat><times>1e9</times><action><fire><bullet><action/></bullet></fire>"
                                "<wait>0.5</wait></action></repeat>")),
              HasSubstr(endless));
  EXPECT_EQ(fault_of(document("<fire>\n<direction>1/($rank-0.5)</direction><bullet/></fire>")),
            "a.xml:3: the formula divides by zero or overflows");
  EXPECT_THAT(fault_of(document("<wait>1e10</wait>")), StartsWith("a.xml:2: the formula gives 10000000000"));
}

TEST(BulletMistakes, AnActionMayReferToItselfAfterAWait) {
  Range range(document("<fire><bullet/></fire><wait>1</wait><actionRef label='top'/>"));
  EXPECT_EQ(range.run(100).size(), 100);
  EXPECT_EQ(range.fault(), "");
}

TEST(BulletMistakes, ReferencesCannotPileUpForEver) {
  Range range(
      document("<repeat><times>1000</times><action><fire><bullet><speed>0</speed><actionRef label='a'/>"
               "</bullet></fire></action></repeat>",
               "<action label='a'><wait>$rand * 1.02</wait><actionRef label='a'/></action>"));
  range.run(40);
  EXPECT_THAT(range.fault(), StartsWith("a.xml:3: over 1000000 references are open"));
}

TEST(BulletMistakes, InOneFileLeaveTheOthersRunning) {
  Range range(document("<fire><bullet/></fire><wait>1</wait><actionRef label='top'/>"));
  Gun broken{.barrage = parse_barrage(document("<actionRef label='top'/>"), "", "b.xml").value(), .rest = 0};
  for (int i = 0; i < 5; ++i) {
    range.field.fire(broken, {});
    range.run(1);
  }
  EXPECT_EQ(range.fired, 5);
  EXPECT_THAT(range.fault(), StartsWith("b.xml:2: "));
  EXPECT_EQ(range.fault(), "");
}

RC_GTEST_PROP(BulletMistakes, AnyFormulaRunsOrIsRefused, ()) {
  const auto words = rc::gen::elementOf(
      std::vector<std::string>{"1", "0", "1e300", ".", "+", "-", "*", "/", "(", ")", " ", "$rand", "$rank", "$1", "$"});
  std::string formula;
  for (int count = *rc::gen::inRange(0, 8); count > 0; --count) formula += *words;
  const std::string xml = document("<fire><direction>" + formula + "</direction><bullet/></fire>");
  if (const std::string message = refusal(xml); !message.empty()) {
    RC_ASSERT(message.starts_with("a.xml:2: in the formula"));
    return;
  }
  Range range(xml);
  const auto bullets = range.run(1);
  if (bullets.empty()) {
    RC_ASSERT(range.fault().starts_with("a.xml:2: "));
  } else {
    RC_ASSERT(std::abs(bullets[0].direction - 180) <= 180);
  }
}

TEST(Looks, ComeFromTheSideFileAsPeopleSaveIt) {
  const test::TempDir dir;
  dir.write("mine.png", "");
  dir.write("a.looks",
            "\xEF\xBB\xBF# for all\r\nOpacity\t0.5\r\n\r\nBULLET mine\r\n  image Mine.PNG\r\n"
            "  rotation spin -90\r\n  durability 3\r\n  radius 9\r\n  sound thud");
  Range range(read_barrage(dir.write("a.xml", "\xEF\xBB\xBF" + two_kinds() + "\r\n")).value());
  const auto bullets = range.run(31);
  ASSERT_EQ(bullets.size(), 2);
  EXPECT_THAT(bullets[0].kind->image, testing::EndsWith("/mine.png"));
  EXPECT_EQ(bullets[0].kind->opacity, 0.5F);
  EXPECT_EQ(bullets[0].kind->radius, 9);
  EXPECT_EQ(bullets[0].kind->sound, "thud");
  EXPECT_EQ(bullets[0].durability, 3);
  EXPECT_EQ(bullets[0].rotation(), -45);
  EXPECT_EQ(*bullets[1].kind, BulletKind{.opacity = 0.5F});
}

TEST(Looks, MistakesAreRefusedWithTheirLine) {
  EXPECT_EQ(refusal(two_kinds(), "\nbullet mien"),
            "a.looks:2: the BulletML file has no <bullet> with the label \"mien\"");
  EXPECT_THAT(refusal(two_kinds(), "opacity 50"), StartsWith("a.looks:1: the opacity must be from 0 to 1"));
  EXPECT_THAT(refusal(two_kinds(), "image absent.png"), StartsWith("a.looks:1: cannot open the image"));
  EXPECT_THAT(refusal(two_kinds(), "bullet mine\nradius 1\nradius 2"), StartsWith("a.looks:3: \"radius of Mine\" was"));
  EXPECT_THAT(refusal(two_kinds(), "colour red"), StartsWith("a.looks:1: the key must be"));
}

}  // namespace
}  // namespace sori::stage
