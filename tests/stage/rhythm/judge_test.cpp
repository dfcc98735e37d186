#include "stage/rhythm/judge.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <algorithm>

namespace sori::stage {
namespace {

using namespace std::chrono_literals;
using enum Verdict;
using testing::ElementsAre;

std::vector<Verdict> verdicts(Judge& judge) {
  std::vector<Verdict> all;
  for (const Judgement& judgement : judge.take_news()) all.push_back(judgement.verdict);
  return all;
}

TEST(Judge, GradesByDistanceEitherSide) {
  Judge judge({{1s, 0}, {2s, 0}, {3s, 0}, {4s, 0}, {5s, 0}, {6s, 0}});
  for (const Seconds time : {0.2s, 0.966s, 2.036s, 2.929s, 4.114s, 5.116s}) judge.press(0, time);
  judge.press(1, 6s);
  judge.advance(7s);
  judge.press(0, 7s);
  EXPECT_THAT(verdicts(judge), ElementsAre(kPerfect, kGreat, kGood, kGood, kMiss, kStray, kStray, kMiss));
  EXPECT_EQ(judge.best_combo(), 4);
  EXPECT_EQ(judge.combo(), 0);
  EXPECT_EQ(judge.score(), 250);
  EXPECT_EQ(judge.grade(), 'D');
}

TEST(Judge, WantsLongNotesHeldButForgivesAPause) {
  Judge judge({{1s, 0, 1s}, {3s, 0, 1s}, {5s, 0, 1s}, {7s, 0}});
  judge.press(0, 1s);
  judge.release(0, 1.85s);
  judge.press(0, 3s);
  judge.release(0, 3.5s);
  judge.press(0, 5s);
  judge.excuse(5.2s);
  judge.release(0, 5.2s);
  judge.press(0, 4s);
  EXPECT_THAT(verdicts(judge), ElementsAre(kPerfect, kHeld, kPerfect, kDropped, kPerfect, kHeld));
}

RC_GTEST_PROP(Judge, GivesTheSameScoreWhenInputArrivesLate, ()) {
  std::vector<ChartNote> chart = make_chart(Difficulty::kHard);
  chart.resize(24);
  std::vector<std::tuple<Seconds, int, bool>> moves;
  for (const ChartNote& note : chart) {
    const Seconds time = note.time + 1ms * *rc::gen::inRange(0, 300) - 150ms;
    moves.emplace_back(time, note.lane, true);
    moves.emplace_back(time + 1ms * *rc::gen::inRange(10, 1500), note.lane, false);
  }
  std::ranges::sort(moves);
  Judge prompt(chart);
  Judge late(chart);
  for (const auto& [time, lane, is_down] : moves) {
    late.advance(time + 1ms * *rc::gen::inRange(0, 80));
    for (Judge* judge : {&prompt, &late}) is_down ? judge->press(lane, time) : judge->release(lane, time);
  }
  RC_ASSERT(late.score() == prompt.score());
  RC_ASSERT(verdicts(late) == verdicts(prompt));
}

TEST(Chart, CanBePlayedAndUsesEveryLane) {
  for (const Difficulty difficulty : {Difficulty::kEasy, Difficulty::kHard}) {
    const std::vector<ChartNote> chart = make_chart(difficulty);
    std::array<Seconds, kLanes> free_from{};
    std::array<std::size_t, kLanes> uses{};
    for (const ChartNote& note : chart) {
      EXPECT_GE(note.time, free_from[note.lane]);
      free_from[note.lane] = note.end() + 2 * kHitWindows.back();
      ++uses[note.lane];
    }
    EXPECT_THAT(uses, testing::Each(testing::Gt(chart.size() / 8)));
  }
  EXPECT_LT(make_chart(Difficulty::kEasy).size(), make_chart(Difficulty::kHard).size() * 3 / 4);
}

}  // namespace
}  // namespace sori::stage
