#include "stage/frame/loop.hpp"

#include <gmock/gmock.h>

#include "stage/frame/key_timer.hpp"
#include "stage/frame/pacer.hpp"
#include "support/simulated_backend.hpp"

namespace sori::stage {
namespace {

using namespace std::chrono_literals;

/// A game whose updates and pictures take simulated time until `lag_until`.
struct Lag {
  Seconds update{0};
  Seconds picture{0};
  Seconds lag_until = 10s;
};

struct Counts {
  int updates = 0;
  int pictures = 0;
  int longest_run = 0;
};

/// Runs the real loop for ten simulated seconds.
Counts run_with(Lag lag) {
  struct Game final : Scene, Display {
    void update() override {
      ++counts.updates;
      counts.longest_run = std::max(counts.longest_run, ++since_picture);
      spend(lag.update);
    }
    void render(const Canvas&) override {}
    std::optional<Event> next_event(HostTime deadline) override {
      if (!stage().has_quit() && stage().now() - start >= 10s) return Event{.type = Event::Type::kQuit};
      if (deadline > stage().now()) stage().clock().sleep(deadline - stage().now() + 1us);
      return std::nullopt;
    }
    Vec2 size() const override { return kDefaultSize; }
    void show(const ImDrawData&, const std::string&) override {
      ++counts.pictures;
      since_picture = 0;
      spend(lag.picture);
    }
    void spend(Seconds cost) {
      if (stage().now() - start < lag.lag_until) stage().clock().sleep(cost);
    }

    Lag lag;
    HostTime start;
    Counts counts;
    int since_picture = 0;
  };
  Stage stage({.scenes = {{.name = "game", .make = make_scene<Game>}},
               .audio = {.output = Output::kOffline, .backend = std::make_shared<test::SimulatedBackend>()}});
  EXPECT_TRUE(stage.start("game"));
  auto& game = dynamic_cast<Game&>(*stage.scene());
  game.lag = lag;
  game.start = stage.now();
  run(stage, game);
  return game.counts;
}

TEST(Loop, UpdatesAndDrawsSixtyTimesASecond) {
  const Counts counts = run_with({.update = 2ms, .picture = 9ms});
  EXPECT_NEAR(counts.updates, 600, 1);
  EXPECT_EQ(counts.pictures, counts.updates);
}

TEST(Loop, SkipsPicturesAndKeepsItsSpeedWhenDrawingIsSlow) {
  const Counts counts = run_with({.update = 1ms, .picture = 60ms});
  EXPECT_NEAR(counts.updates, 600, kMaxUpdatesPerPicture);
  EXPECT_NEAR(counts.pictures, 157, 3);
}

TEST(Loop, SlowsDownButGoesOnDrawingWhenUpdatesAreTooSlow) {
  const Counts counts = run_with({.update = 40ms});
  EXPECT_EQ(counts.longest_run, kMaxUpdatesPerPicture);
  EXPECT_NEAR(counts.pictures, 50, 3);
}

TEST(Loop, DoesNotRaceToMakeUpALongStall) {
  const Counts counts = run_with({.picture = 5s, .lag_until = 1s});
  EXPECT_NEAR(counts.updates, 300, kMaxUpdatesPerPicture + 1);
}

TEST(KeyTimer, TakesOutTheTimeThatAnEventWaitedToBeFetched) {
  KeyTimer timer;
  const HostTime start(100h);
  // The window system's clock wraps round on the way.
  constexpr std::uint32_t kFirst = 0xffff'ff00;
  const auto error = [&](std::uint32_t milliseconds, std::chrono::milliseconds wait) {
    const HostTime truth = start + std::chrono::milliseconds(milliseconds);
    return Seconds(timer.convert(kFirst + milliseconds, truth + wait) - truth).count();
  };
  error(0, 14ms);
  EXPECT_NEAR(error(100, 0ms), 0, 1e-6);
  EXPECT_NEAR(error(400, 15ms), 0, 1e-4);
  EXPECT_NEAR(error(900, 300ms), 0, 1e-4);
  // A clock that has been set anew is followed at once.
  EXPECT_EQ(timer.convert(7, start + 60s), start + 60s);
}

}  // namespace
}  // namespace sori::stage
