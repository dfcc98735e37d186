#include "device/queue_gauge.hpp"

#include <gtest/gtest.h>

namespace sori::test {
namespace {

using namespace std::chrono_literals;

/// What the gauge says after 5 ms callbacks with this report for this long.
double gauge_after(QueueGauge& gauge, Seconds reported, Seconds duration) {
  Seconds queued{0};
  for (Seconds time{0}; time < duration; time += 5ms) queued = gauge.queued(reported, 5ms);
  return queued.count();
}

TEST(QueueGauge, DoubtsThePositionOnlyForAWhileAfterAnUnderrun) {
  QueueGauge gauge;
  EXPECT_DOUBLE_EQ(gauge_after(gauge, 12ms, 1s), 0.012);
  EXPECT_DOUBLE_EQ(gauge_after(gauge, 15ms, 1s), 0.015);
  gauge_after(gauge, 0ms, 50ms);
  EXPECT_NEAR(gauge_after(gauge, 11ms, 1s), 0.015, 1e-6);
  EXPECT_NEAR(gauge_after(gauge, 11ms - 4ms, 5ms), 0.011, 2e-4) << "a late callback is still seen to be late";
  EXPECT_NEAR(gauge_after(gauge, 200ms, 1s), 0.2, 1e-6) << "a large change is believed";
  EXPECT_DOUBLE_EQ(gauge_after(gauge, 18ms, 15s), 0.018);
}

}  // namespace
}  // namespace sori::test
