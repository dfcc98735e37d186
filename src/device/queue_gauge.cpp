#include "device/queue_gauge.hpp"

#include <algorithm>

namespace sori {
namespace {

constexpr Seconds kLearningTime{1};
constexpr Seconds kDoubtTime{15};
/// A level that is further off than this has really changed.
constexpr Seconds kLargestCorrection{0.03};
/// Seconds per second. Moving at a fixed pace finds the median, which late callbacks do not pull on.
constexpr double kGaugePace = 0.02;

Seconds step_towards(Seconds value, Seconds target, Seconds elapsed) {
  return std::clamp(target, value - elapsed * kGaugePace, value + elapsed * kGaugePace);
}

}  // namespace

Seconds QueueGauge::queued(Seconds reported, Seconds length) {
  const Seconds level = reported + length;
  if (learnt_for_ > kLearningTime && reported < (*usual_level_ - length) / 3) doubt_left_ = kDoubtTime;
  if (doubt_left_ <= Seconds(0)) {
    usual_level_ = step_towards(usual_level_.value_or(level), level, length);
    learnt_for_ += length;
    correction_ = Seconds(0);
    return reported;
  }
  doubt_left_ -= length;
  const Seconds error = *usual_level_ - level;
  correction_ = step_towards(correction_, std::chrono::abs(error) < kLargestCorrection ? error : Seconds(0), length);
  return std::max(reported + correction_, Seconds(0));
}

}  // namespace sori
