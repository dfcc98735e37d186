#include "sori/tempo_map.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <cmath>

namespace sori::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

TEST(TempoMap, CountsFromTheFirstBeatAndBackwardsBeforeIt) {
  const TempoMap map = *TempoMap::make({.bpm = 150, .first_beat = 250ms});
  EXPECT_DOUBLE_EQ(map.beat_at(250ms), 0);
  EXPECT_DOUBLE_EQ(map.beat_at(2250ms), 5);
  EXPECT_DOUBLE_EQ(map.beat_at(-550ms), -2);
  EXPECT_DOUBLE_EQ(map.bar_of_beat(-2), -0.5);
  EXPECT_DOUBLE_EQ(map.time_of_beat(1.5).count(), 0.85);
}

TEST(TempoMap, FollowsTempoChangesGivenInAnyOrder) {
  const TempoMap map = *TempoMap::make({.changes = {{.beat = 12, .bpm = 240}, {.beat = 8, .bpm = 60}}});
  EXPECT_DOUBLE_EQ(map.time_of_beat(8).count(), 4);
  EXPECT_DOUBLE_EQ(map.time_of_beat(12).count(), 8);
  EXPECT_DOUBLE_EQ(map.beat_at(9s), 16);
  EXPECT_EQ(map.bpm_at(7.9), 120);
  EXPECT_EQ(map.bpm_at(8), 60);
}

TEST(TempoMap, ANewMetreStartsABarEvenInTheMiddleOfOne) {
  const TempoMap map =
      *TempoMap::make({.changes = {{.beat = 8, .beats_per_bar = 3}, {.beat = 12, .beats_per_bar = 7}}});
  EXPECT_EQ(map.bar_of_beat(8), 2);
  EXPECT_EQ(map.bar_of_beat(11), 3);
  EXPECT_EQ(map.bar_of_beat(12), 4);
  EXPECT_EQ(map.beat_of_bar(5), 19);
  EXPECT_EQ(map.beats_per_bar_at(11), 3);
}

TEST(TempoMap, IsExactAfterAWeek) {
  const TempoMap map = *TempoMap::make({.bpm = 133});
  EXPECT_NEAR(map.beat_at(7 * 24h), 133.0 * 60 * 24 * 7, 1e-8);
}

TEST(TempoMap, NamesTheValueThatIsWrong) {
  const auto error_of = [](const Tempo& tempo) { return TempoMap::make(tempo).error().message; };
  EXPECT_THAT(error_of({.bpm = 0}), HasSubstr("bpm: 0"));
  EXPECT_THAT(error_of({.bpm = NAN}), HasSubstr("bpm: nan"));
  EXPECT_THAT(error_of({.beats_per_bar = 0}), HasSubstr("beats_per_bar"));
  EXPECT_THAT(error_of({.first_beat = Seconds(INFINITY)}), HasSubstr("first_beat"));
  EXPECT_THAT(error_of({.changes = {{.beat = 4, .bpm = 90}, {.beat = -1, .bpm = 90}}}), HasSubstr("changes[1].beat"));
  EXPECT_THAT(error_of({.changes = {{.beat = 4.5, .beats_per_bar = 3}}}), HasSubstr("between beats"));
}

TEST(TempoMap, ConversionsRiseAndUndoEachOther) {
  EXPECT_TRUE(rc::check([] {
    Tempo tempo{.bpm = *rc::gen::inRange(300, 3000) / 10.0, .first_beat = Seconds(*rc::gen::inRange(-50, 50) / 7.0)};
    for (int count = *rc::gen::inRange(0, 12); count > 0; --count) {
      tempo.changes.push_back(
          {1.0 * *rc::gen::inRange(0, 200), *rc::gen::inRange(300, 3000) / 10.0, *rc::gen::inRange(1, 13)});
    }
    const TempoMap map = *TempoMap::make(tempo);
    for (double beat = -10; beat < 210; beat += 0.75) {
      RC_ASSERT(std::abs(map.beat_at(map.time_of_beat(beat)) - beat) < 1e-9);
      RC_ASSERT(std::abs(map.beat_of_bar(map.bar_of_beat(beat)) - beat) < 1e-9);
      RC_ASSERT(map.time_of_beat(beat + 0.75).count() > map.time_of_beat(beat).count());
      RC_ASSERT(map.bar_of_beat(beat + 0.75) > map.bar_of_beat(beat));
    }
  }));
}

}  // namespace
}  // namespace sori::test
