#include "capi/c_rig.hpp"

namespace sori::test {
namespace {

TEST_F(CApi, MovesVoicesEmittersAndListeners) {
  const sori_emitter emitter = sori_add_emitter(audio, 1, 0, 0);
  const sori_voice voice = play(steady(), [&](auto& options) { options.emitter = emitter; });
  const sori_listener ears = sori_get_listener(audio, 0);
  const double near = level(1);
  EXPECT_GT(near, level(0) + 0.3);
  sori_set_position(audio, emitter, 2, 0, 0);
  EXPECT_THAT(level(1), About(near / 2));
  sori_teleport(audio, ears, -2, 0, 0, SORI_NOW);
  EXPECT_THAT(level(1), About(near / 4));
  sori_set_direction(audio, ears, 0, 0, 1, 0, 0, 0, SORI_NOW);
  EXPECT_THAT(level(0), About(near / 4));
  sori_glide(audio, emitter, 0, 0, 0, 0.05, SORI_NOW);
  EXPECT_THAT(level(0), About(near / 2));
  const sori_movable things[] = {ears, voice};
  const sori_vec3 places[] = {{0, 0, 0}, {-1, 0, 0}};
  sori_set_positions(audio, things, places, 2);
  level();
  EXPECT_THAT(level(1), About(near));

  sori_remove_emitter(audio, emitter);
  EXPECT_EQ(play(steady(), [&](auto& options) { options.emitter = emitter; }), 0U);
  take_log();
}

TEST_F(CApi, TheSpaceKeepsItsDefaultsAndScalesDistance) {
  sori_space space = sori_space_defaults();
  space.units_per_metre = 100;
  sori_set_space(audio, &space);
  sori_get_space(audio, &space);
  EXPECT_THAT(std::tuple(space.speed_of_sound, space.doppler), testing::FieldsAre(343.3F, 1));
  const sori_voice voice = play(load(sine(1000, 1)), [](auto& options) { options.position = {0, 0, -200}; });
  sori_set_velocity(audio, voice, 0, 0, 34'330.0F / 6, SORI_NOW);
  run(0.3);
  EXPECT_THAT(tone(1200), DoubleNear(0.25 * kCentre, 0.02));
}

TEST_F(CApi, TheNearestListenerHearsAndZonesSend) {
  play(steady(0.2F), [](auto& options) { options.position = {50, 0, -1}; });
  sori_set_listener_count(audio, 2);
  sori_teleport(audio, sori_get_listener(audio, 1), 50, 0, 0, SORI_NOW);
  EXPECT_THAT(level(), About(0.2));
  sori_zone_shape shape = sori_zone_shape_defaults();
  shape.send.to = sori_get_bus(audio, "ui");
  shape.radius = 100;
  const sori_zone zone = sori_add_zone(audio, &shape, nullptr);
  EXPECT_THAT(level(), About(0.4));
  sori_remove_zone(audio, zone);
  EXPECT_THAT(level(), About(0.2));
}

TEST_F(CApi, ChoosesSpeakersOrHeadphones) {
  play(load(sine(500, 2)), [](auto& options) { options.position = {1, 0, 0}; });
  sori_set_speakers(audio, 1);
  EXPECT_EQ(sori_get_speakers(audio), 1);
  EXPECT_THAT(level(0), About(level(1)));
  sori_set_speakers(audio, 2);
  const double panned = level(0);
  EXPECT_TRUE(sori_load_hrtf(audio, nullptr, nullptr));
  sori_set_hrtf(audio, 1);
  EXPECT_TRUE(sori_get_hrtf(audio));
  EXPECT_GT(level(0), panned + 0.05);
}

}  // namespace
}  // namespace sori::test
