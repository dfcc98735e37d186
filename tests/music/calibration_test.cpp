#include "sori/calibration.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <cmath>
#include <random>

namespace sori::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

TEST(Calibration, KeepsAnOffsetForEachOutputAsText) {
  Calibration calibration;
  ASSERT_TRUE(calibration.set_offset("usb \"pro\" 헤드폰", 182.5ms));
  ASSERT_TRUE(calibration.set_offset("speakers", -4ms));
  EXPECT_EQ(calibration.offset("another"), 0s);
  EXPECT_EQ(calibration.to_text(),
            "sori calibration 1\n-4.000 ms \"speakers\"\n182.500 ms \"usb \\\"pro\\\" 헤드폰\"\n");
}

TEST(Calibration, AnyIdAndOffsetSurviveSaving) {
  EXPECT_TRUE(rc::check([](const std::vector<std::string>& ids) {
    Calibration calibration;
    for (const std::string& id : ids) {
      const bool accepted = calibration.set_offset(id, Seconds(*rc::gen::inRange(-9999, 9999) / 9999.7)).has_value();
      RC_ASSERT(accepted == (id.find('\n') == id.npos));
    }
    RC_ASSERT(Calibration::from_text(calibration.to_text()).value() == calibration);
  }));
}

TEST(Calibration, ReadsTextAsAnEditorSavesIt) {
  const auto read =
      Calibration::from_text("\xEF\xBB\xBFsori calibration 1 \r\n\r\n  +20ms\tspeakers\r\n-1.5 ms \"a b\"");
  ASSERT_TRUE(read) << read.error().message;
  EXPECT_DOUBLE_EQ(read->offset("speakers").count(), 0.02);
  EXPECT_DOUBLE_EQ(read->offset("a b").count(), -0.0015);
  EXPECT_EQ(Calibration::from_text("").value(), Calibration());
}

TEST(Calibration, BadTextNamesTheLine) {
  const auto error_of = [](const std::string& text) { return Calibration::from_text(text).error().message; };
  EXPECT_THAT(error_of("{}"), HasSubstr("line 1: expected \"sori calibration 1\""));
  EXPECT_THAT(error_of("sori calibration 2\n"), HasSubstr("only version 1"));
  for (const std::string line : {"12,5 ms a", "12 s a", "12 ms", "12 ms \"cut off", "12 ms a b", "ms a"}) {
    EXPECT_THAT(error_of("sori calibration 1\n\n" + line), HasSubstr("line 3: expected an offset")) << line;
  }
  EXPECT_THAT(error_of("sori calibration 1\nnan ms a"), HasSubstr("line 2: an offset of nan ms"));
  EXPECT_THAT(error_of("sori calibration 1\n1001 ms a"), HasSubstr("not within 1000 ms"));
  EXPECT_THAT(error_of(std::string(kMaxCalibrationBytes + 1, ' ')), HasSubstr("longer than"));
}

TEST(Taps, FindTheOffsetDespiteMissesAndStrays) {
  const TempoMap tempo = *TempoMap::make({.bpm = 100, .first_beat = 130ms});
  std::mt19937 random(1);
  std::normal_distribution<double> wobble(0, 0.015);
  // 300 ms is half a beat, where taps fall on both sides of the nearest beat's edge.
  for (const Seconds offset : {-60ms, 0ms, 45ms, 300ms, 400ms}) {
    std::vector<Seconds> taps = {0.31s, 5.02s, 9.99s, 12.4s};
    for (int beat = 2; beat < 34; ++beat) {
      if (beat % 7 != 0) taps.push_back(tempo.time_of_beat(beat) + offset + Seconds(wobble(random)));
    }
    const auto result = measure_taps(taps, tempo);
    ASSERT_TRUE(result) << result.error().message;
    EXPECT_NEAR(result->offset.count(), offset.count(), 0.007);
    EXPECT_NEAR(result->spread.count(), 0.015, 0.006);
    EXPECT_GE(result->taps, 25);
  }
}

TEST(Taps, TooFewOrAimlessOnesAreRefused) {
  EXPECT_THAT(measure_taps(std::vector<Seconds>{1s, 2s}, {}).error().message, HasSubstr("too few"));
  EXPECT_THAT(measure_taps(std::vector<Seconds>{1s, 2s, Seconds(NAN), 3s}, {}).error().message, HasSubstr("tap 3"));
  std::vector<Seconds> aimless(30);
  for (std::size_t i = 0; i < aimless.size(); ++i) aimless[i] = i * 309ms;
  EXPECT_THAT(measure_taps(aimless, {}).error().message, HasSubstr("of 30 taps agree"));
}

}  // namespace
}  // namespace sori::test
