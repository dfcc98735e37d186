#pragma once

#include <array>
#include <span>
#include <utility>
#include <vector>

#include "stage/rhythm/chart.hpp"

namespace sori::stage {

enum class Verdict {
  kPerfect,
  kGreat,
  kGood,
  kMiss,
  kStray,    ///< A press with no note near.
  kHeld,     ///< A long note was held to its end.
  kDropped,  ///< It was let go early.
};

/// How far either side of its note a press may be, for kPerfect, kGreat and kGood.
inline constexpr std::array kHitWindows{Seconds(0.035), Seconds(0.07), Seconds(0.115)};
/// A long note may be let go this much early.
inline constexpr Seconds kReleaseWindow{0.2};
/// Time that passes is judged only once it is this old, since a press may still be on its way.
inline constexpr Seconds kInputDelay{0.08};

struct Judgement {
  Verdict verdict = Verdict::kMiss;
  int lane = 0;
  /// For a hit, how late it was.
  Seconds error{0};

  bool is_hit() const { return verdict < Verdict::kMiss; }
  bool is_fault() const { return !is_hit() && verdict != Verdict::kHeld; }
};

/// Scores one play of a chart. All times are song times.
class Judge {
 public:
  enum class NoteState { kComing, kHolding, kPlayed, kMissed };

  explicit Judge(std::vector<ChartNote> chart);

  void press(int lane, Seconds time);
  void release(int lane, Seconds time);
  void advance(Seconds time) { settle(time - kInputDelay); }
  /// For a pause: long notes count as held, and presses that find no note are harmless until the song is back here.
  void excuse(Seconds time);
  /// What has been judged since the last call.
  std::vector<Judgement> take_news() { return std::exchange(news_, {}); }

  std::span<const ChartNote> chart() const { return chart_; }
  NoteState state(std::size_t note) const { return states_[note]; }
  int count(Verdict verdict) const { return counts_[static_cast<int>(verdict)]; }
  int score() const { return score_; }
  int combo() const { return combo_; }
  int best_combo() const { return best_combo_; }
  /// 1 to 4: it goes up with each ten of the combo.
  int multiplier() const;
  /// From 0 to 1, over all that has been judged so far.
  double accuracy() const;
  /// 'S', or 'A' to 'D'.
  char grade() const;
  /// How late each hit was.
  std::span<const Seconds> errors() const { return errors_; }
  Seconds mean_error() const;

 private:
  void settle(Seconds time);
  void end_hold(std::size_t note, Verdict verdict);
  void record(const Judgement& judgement);

  std::vector<ChartNote> chart_;
  std::vector<NoteState> states_;
  Seconds excused_until_;
  std::vector<Judgement> news_;
  std::vector<Seconds> errors_;
  std::array<int, 7> counts_{};
  int score_ = 0;
  int combo_ = 0;
  int best_combo_ = 0;
};

}  // namespace sori::stage
