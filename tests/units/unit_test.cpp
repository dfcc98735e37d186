#include "stage/units/unit.hpp"

#include "sori/encoder.hpp"
#include "support/rig.hpp"
#include "support/temp_dir.hpp"

namespace sori::stage {
namespace {

using namespace std::chrono_literals;
using enum UnitState;

const Pattern kThereAndWait{{{kIdle, {-100, 0}, 0.5F}, {kWalk, {100, 0}, 0}, {kWalk, {100, 50}, 1, 25}}};

TEST(Route, WaitsWalksAndStaysAtTheEnd) {
  const Route route(kThereAndWait, 100);
  EXPECT_EQ(route.at(0.4s).place, (Place{-100, 0}));
  EXPECT_EQ(route.at(0.4s).state, kIdle);
  EXPECT_EQ(route.at(1s).place, (Place{-50, 0}));
  EXPECT_EQ(route.at(1s).state, kWalk);
  EXPECT_EQ(route.at(3.5s).place, (Place{100, 25}));
  EXPECT_EQ(route.arrival(2), 4.5s);
  EXPECT_FALSE(route.at(5.4s).ended);
  EXPECT_TRUE(route.at(5.5s).ended);
  EXPECT_EQ(route.at(1h).place, (Place{100, 50}));
}

TEST(Route, LoopsBackToTheFirstWaypoint) {
  const Route route({{{kWalk, {0, 0}, 1}, {kWalk, {100, 0}, 0}}}, 100, true);
  EXPECT_EQ(route.length(), 3s);
  EXPECT_EQ(route.at(2.75s).place, (Place{25, 0}));
  EXPECT_EQ(route.at(3001.5s).place, (Place{50, 0}));
}

TEST(Route, ThatTakesNoTimeEndsAtOnce) {
  EXPECT_TRUE(Route({}, 100, true).at(1s).ended);
  EXPECT_EQ(Route({{{kWalk, {3, 4}}, {kWalk, {3, 4}}}}, 100, true).at(1s).place, (Place{3, 4}));
}

TEST(Heading, RunsClockwiseFromUp) {
  EXPECT_FLOAT_EQ(heading_between({}, {0, -5}).degrees, 0);
  EXPECT_FLOAT_EQ(heading_between({}, {-5, 0}).degrees, 270);
  const Place back = place_along({1, 2}, heading_between({1, 2}, {31, 42}));
  EXPECT_NEAR(back.x, 31, 1e-3);
  EXPECT_NEAR(back.y, 42, 1e-3);
}

class RunningUnit : public testing::Test {
 protected:
  static constexpr Seconds kStep{1.0 / 60};

  RunningUnit() {
    rig.engine.set_space(Space::screen(200));
    for (const UnitState state : {kIdle, kWalk, kHurt, kDie}) design.animation(state).content.frames.resize(3);
  }

  void add_sound(UnitState state, SoundTrigger trigger, double seconds, int frame = 0) {
    const std::string path = dir / (std::to_string(design.sounds.size()) + ".wav");
    auto encoder = open_encoder(path, {.rate = 48'000, .channels = 1}).value();
    ASSERT_TRUE(encoder->write(test::constant(0.5F, seconds)) && encoder->finish());
    design.sounds.push_back({state, trigger, frame, 1, path});
  }

  Unit spawn() { return Unit(UnitType::make(rig.engine, design).value()); }

  /// The peak of one channel in each update.
  std::vector<double> listen(Unit& unit, int updates, int side = 0) {
    std::vector<double> peaks;
    for (int i = 0; i < updates; ++i) {
      unit.update(kStep);
      peaks.push_back(test::peak(test::channel(rig.run(kStep), side)));
    }
    return peaks;
  }

  test::TempDir dir;
  test::Rig rig;
  UnitDesign design;
};

TEST_F(RunningUnit, AdvancesOneFrameHoweverLongTheStep) {
  Unit unit = spawn();
  unit.update(10s);
  EXPECT_EQ(unit.frame_index(), 0);
  unit.update(10s);
  EXPECT_EQ(unit.frame_index(), 1);
  for (int i = 0; i < 5; ++i) unit.update(1ms);
  EXPECT_EQ(unit.frame_index(), 2);
}

TEST_F(RunningUnit, ChangesStateOnceAnUpdate) {
  Unit unit = spawn();
  unit.request(kHurt);
  unit.request(kAttack);
  unit.request(kWalk);
  EXPECT_EQ(unit.state(), kIdle);
  std::vector<UnitState> states;
  for (int i = 0; i < 5; ++i) {
    unit.update(1s);
    states.push_back(unit.state());
  }
  EXPECT_THAT(states, testing::ElementsAre(kHurt, kHurt, kHurt, kHurt, kWalk));
}

TEST_F(RunningUnit, DiesOnceAndIsGone) {
  add_sound(kDie, SoundTrigger::kStart, 0.005);
  Unit unit = spawn();
  unit.request(kDie);
  EXPECT_GT(listen(unit, 2).front(), 0.3);
  unit.request(kDie);
  EXPECT_FALSE(unit.gone());
  EXPECT_THAT(listen(unit, 30), testing::Each(0));
  EXPECT_TRUE(unit.gone());
}

TEST_F(RunningUnit, SoundsEachTimeItsFrameComes) {
  add_sound(kIdle, SoundTrigger::kFrame, 0.005, 1);
  Unit unit = spawn();
  const std::vector<double> peaks = listen(unit, 60);
  for (int i = 0; i < 60; ++i) EXPECT_EQ(peaks[i] > 0, i % 18 == 6) << i;
}

TEST_F(RunningUnit, CarriesALoopAcrossTheScreenWhileItWalks) {
  design.pattern.content = {{{kIdle, {-100, 0}, 0.5F}, {kWalk, {100, 0}, 0}}};
  design.speed = 200;
  add_sound(kWalk, SoundTrigger::kLoop, 0.1);
  Unit unit = spawn();
  const std::vector<double> right = listen(unit, 120, 1);
  EXPECT_EQ(right[28], 0);
  EXPECT_LT(right[32], 0.15);
  EXPECT_NEAR(right[60], 0.5 * test::kCentre, 0.02);
  EXPECT_GT(right[88], 0.48);
  EXPECT_EQ(right[100], 0);
}

TEST_F(RunningUnit, TakesItsLoopsWithItButLetsOtherSoundsEnd) {
  add_sound(kIdle, SoundTrigger::kLoop, 1);
  add_sound(kIdle, SoundTrigger::kStart, 0.2);
  const auto type = UnitType::make(rig.engine, design).value();
  Unit(type).update(kStep);
  rig.run(100ms);
  EXPECT_NEAR(test::peak(rig.left(50ms)), 0.5 * test::kCentre, 0.01);
  rig.run(100ms);
  EXPECT_THAT(rig.left(50ms), test::IsSilent());
}

}  // namespace
}  // namespace sori::stage
