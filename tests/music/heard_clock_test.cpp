#include "music/heard_clock.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <random>
#include <thread>

#include "sori/host_clock.hpp"

namespace sori::test {
namespace {

using namespace std::chrono_literals;

constexpr HostTime kClockOrigin{1000h};
constexpr double kClockRate = 48'000;

HostTime clock_second(double seconds) { return after(kClockOrigin, Seconds(seconds)); }

TEST(HeardClock, StandsStillBeforeTheFirstFrameAndAfterTheLast) {
  HeardClock clock(48'000, kClockOrigin);
  EXPECT_EQ(clock.frame_at(clock_second(1)), 0);
  clock.add({0, 480, clock_second(2), true, true});
  EXPECT_EQ(clock.frame_at(clock_second(1.999)), 0);
  EXPECT_NEAR(clock.frame_at(clock_second(2.005)), 240, 1e-3);
  EXPECT_EQ(clock.frame_at(clock_second(3)), 480);
}

TEST(HeardClock, RemembersThePastAcrossAGap) {
  HeardClock clock(48'000, kClockOrigin);
  clock.add({0, 4800, clock_second(0), true, true});
  EXPECT_NEAR(clock.add({4800, 9600, clock_second(0.35), true}).count(), 0.25, 1e-6);
  EXPECT_NEAR(clock.frame_at(clock_second(0.05)), 2400, 1e-3);
  EXPECT_EQ(clock.frame_at(clock_second(0.3)), 4800);
  EXPECT_NEAR(Seconds(clock.time_of(2400) - kClockOrigin).count(), 0.05, 1e-8);
  EXPECT_NEAR(Seconds(clock.time_of(52'800) - kClockOrigin).count(), 1.35, 1e-8);
}

TEST(HeardClock, OneWildReportDoesNotMoveIt) {
  HeardClock clock(48'000, kClockOrigin);
  for (int i = 0; i < 400; ++i) {
    const double wild = i == 200 ? 0.1 : 0;
    EXPECT_EQ(clock.add({i * 480.0, (i + 1) * 480.0, clock_second(i * 0.01 + wild), false, i == 0}), 0s);
    ASSERT_NEAR(clock.frame_at(clock_second(i * 0.01)), i * 480, 0.0001 * kClockRate);
  }
}

TEST(HeardClock, IsExactAfterAWeekOnAFastCrystal) {
  HeardClock clock(48'000, kClockOrigin);
  constexpr double kTrueRate = kClockRate * (1 + 200e-6);
  constexpr double kWeek = 7 * 86'400 * kClockRate;
  for (double frame = 0; frame <= kWeek; frame += 24'000) {
    clock.add({frame, frame + 24'000, clock_second(frame / kTrueRate), false, frame == 0});
  }
  EXPECT_NEAR(clock.frame_at(clock_second((kWeek + 1234.5) / kTrueRate)), kWeek + 1234.5, 0.01);
}

TEST(HeardClock, NeverGoesBackOrPassesWhatWasRenderedWhateverItIsTold) {
  EXPECT_TRUE(rc::check([](std::uint32_t seed) {
    std::mt19937 random(seed);
    const auto up_to = [&](double most) { return most * static_cast<double>(random()) / std::mt19937::max(); };
    HeardClock clock(48'000, kClockOrigin);
    double now = 0;
    double end = 0;
    double last = 0;
    for (int i = 0; i < 500; ++i) {
      const double first = end;
      end += up_to(2000);
      clock.add(
          {first, end, clock_second(now + up_to(random() % 8 ? 0.01 : 0.5)), random() % 9 == 0, random() % 50 == 0});
      for (int read = 0; read < 3; ++read, now += up_to(0.014)) {
        const double frame = clock.frame_at(clock_second(now));
        RC_ASSERT(frame >= last && frame <= end);
        last = frame;
      }
    }
  }));
}

TEST(HeardClock, AReaderOnAnotherThreadNeverSeesItGoBack) {
  HeardClock clock(48'000, kClockOrigin);
  std::atomic<double> now = 0;
  std::thread writer([&] {
    for (int i = 0; i < 100'000; ++i) {
      clock.add({i * 48.0, (i + 1) * 48.0, clock_second(i * 0.001 + 0.02 + 0.03 * (i / 5000 % 2)), false, i == 0});
      now = i * 0.001;
    }
    now = -1;
  });
  double last = 0;
  for (double time = now; time >= 0; time = now) {
    const double frame = clock.frame_at(clock_second(time));
    // A reader that was held up for longer than the clock remembers has no answer to check.
    if (now < 0 || now - time > 10) continue;
    EXPECT_GE(frame, last);
    last = frame;
  }
  writer.join();
  EXPECT_EQ(clock.rendered(), 4'800'000);
}

}  // namespace
}  // namespace sori::test
