#include "stage/rhythm/judge.hpp"

#include <algorithm>
#include <numeric>

namespace sori::stage {
namespace {

// In the order of Verdict.
constexpr std::array kPoints{100, 70, 40, 0, 0, 50, 0};

}  // namespace

Judge::Judge(std::vector<ChartNote> chart)
    : chart_(std::move(chart)),
      states_(chart_.size(), NoteState::kComing),
      excused_until_(chart_.empty() ? Seconds(0) : chart_.front().time - kHitWindows.back()) {}

void Judge::press(int lane, Seconds time) {
  settle(time);
  for (std::size_t i = 0; i < chart_.size(); ++i) {
    if (chart_[i].lane != lane || states_[i] != NoteState::kComing) continue;
    const Seconds error = time - chart_[i].time;
    const auto window = std::ranges::lower_bound(kHitWindows, std::chrono::abs(error));
    if (window == kHitWindows.end()) break;
    states_[i] = chart_[i].hold > Seconds(0) ? NoteState::kHolding : NoteState::kPlayed;
    errors_.push_back(error);
    return record({static_cast<Verdict>(window - kHitWindows.begin()), lane, error});
  }
  const bool is_over = std::ranges::find(states_, NoteState::kComing) == states_.end();
  if (time > excused_until_ && !is_over) record({Verdict::kStray, lane});
}

void Judge::release(int lane, Seconds time) {
  settle(time);
  for (std::size_t i = 0; i < chart_.size(); ++i) {
    if (chart_[i].lane != lane || states_[i] != NoteState::kHolding) continue;
    end_hold(i, time >= chart_[i].end() - kReleaseWindow ? Verdict::kHeld : Verdict::kDropped);
  }
}

void Judge::excuse(Seconds time) {
  excused_until_ = std::max(excused_until_, time + kHitWindows.back());
  for (std::size_t i = 0; i < chart_.size(); ++i) {
    if (states_[i] == NoteState::kHolding) end_hold(i, Verdict::kHeld);
  }
}

void Judge::settle(Seconds time) {
  for (std::size_t i = 0; i < chart_.size() && chart_[i].time < time; ++i) {
    if (states_[i] == NoteState::kHolding && time >= chart_[i].end()) end_hold(i, Verdict::kHeld);
    if (states_[i] == NoteState::kComing && time - chart_[i].time > kHitWindows.back()) {
      states_[i] = NoteState::kMissed;
      record({Verdict::kMiss, chart_[i].lane});
    }
  }
}

void Judge::end_hold(std::size_t note, Verdict verdict) {
  states_[note] = verdict == Verdict::kHeld ? NoteState::kPlayed : NoteState::kMissed;
  record({verdict, chart_[note].lane});
}

void Judge::record(const Judgement& judgement) {
  const int kind = static_cast<int>(judgement.verdict);
  ++counts_[kind];
  // A hold's bonus is flat, so that it does not matter in which update its end is noticed.
  score_ += kPoints[kind] * (judgement.is_hit() ? multiplier() : 1);
  if (judgement.is_hit()) best_combo_ = std::max(best_combo_, ++combo_);
  if (judgement.is_fault()) combo_ = 0;
  news_.push_back(judgement);
}

int Judge::multiplier() const { return std::min(1 + combo_ / 10, 4); }

double Judge::accuracy() const {
  const auto most = [&](Verdict verdict, Verdict at_best) {
    return count(verdict) * kPoints[static_cast<int>(at_best)];
  };
  const int possible = static_cast<int>(errors_.size()) * kPoints[0] + most(Verdict::kMiss, Verdict::kPerfect) +
                       most(Verdict::kStray, Verdict::kGood) + most(Verdict::kHeld, Verdict::kHeld) +
                       most(Verdict::kDropped, Verdict::kHeld);
  return possible == 0 ? 1 : 1.0 * std::inner_product(counts_.begin(), counts_.end(), kPoints.begin(), 0) / possible;
}

char Judge::grade() const {
  constexpr std::array kFloors{0.5, 0.7, 0.85, 0.95};
  return "DCBAS"[std::ranges::upper_bound(kFloors, accuracy()) - kFloors.begin()];
}

Seconds Judge::mean_error() const {
  return std::accumulate(errors_.begin(), errors_.end(), Seconds(0)) / std::max<std::size_t>(errors_.size(), 1);
}

}  // namespace sori::stage
