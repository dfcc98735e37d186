// The bound on a bus's level, and what becomes of samples that are not finite.
#include <algorithm>
#include <cmath>
#include <memory_resource>

#include "limit_rig.hpp"
#include "sori/builtin_effects.hpp"

namespace sori::test {
namespace {

TEST(LevelLimit, VolumesCannotMultiplyToInfinity) {
  Rig rig;
  const MemoryCap cap(64);
  std::vector<Meter> meters;
  Bus bus;
  for (int depth = 0; depth < 12; ++depth) {
    bus = rig.engine.add_bus(std::to_string(depth), bus).value();
    rig.engine.set_volume(bus, kMaxVolume);
    ASSERT_TRUE(rig.engine.add_effect(bus, LowPass{.frequency = 5000}));
    meters.push_back(rig.engine.meter(bus));
  }
  rig.play(sine(440, 1), {.volume = kMaxVolume, .bus = bus});
  rig.run(50ms);
  EXPECT_NEAR(peak(rig.run(50ms)), 1, 0.01);
  for (Meter& meter : meters) {
    EXPECT_NEAR(meter.levels().peak, 1e8, 1e5);
    EXPECT_TRUE(std::isfinite(meter.levels().rms));
  }
  EXPECT_THAT(rig.log(), testing::IsEmpty());
}

TEST(LevelLimit, WhatIsNotFiniteIsSilencedAndLoggedWithoutAFlood) {
  // The engine checks every sample that it is given, so the only way in is to write over its memory.
  std::vector<float> arena(1 << 16);
  std::pmr::monotonic_buffer_resource memory(arena.data(), arena.size() * sizeof(float));
  Rig rig({.memory = &memory});
  const Bus sfx = rig.engine.bus("sfx");
  std::size_t heard = 0;
  MixTap tap = rig.engine.tap(
      [&](const TapBlock& block) { heard += std::ranges::count_if(block.samples, [](float x) { return x != 0; }); },
      sfx);
  rig.play(constant(0.1F, 0.5), {.bus = sfx});
  std::ranges::replace(arena, 0.1F, NAN);
  for (int block = 0; block < 100; ++block) EXPECT_THAT(rig.run_frames(128), IsSilent());
  tap.stop();
  EXPECT_EQ(heard, 0U);
  EXPECT_THAT(rig.log(), testing::Each(testing::HasSubstr("the mix was not finite")));
  EXPECT_THAT(rig.log(), testing::SizeIs(testing::AllOf(testing::Ge(1U), testing::Le(7U))));
}

}  // namespace
}  // namespace sori::test
