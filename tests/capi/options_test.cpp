#include <limits>

#include "capi/c_rig.hpp"

namespace sori::test {
namespace {

TEST_F(CApi, AVolumeOfZeroIsSilentAndTheDefaultsAreThoseOfNull) {
  const sori_sound sound = steady(0.25F);
  play(sound, [](auto& options) { options.volume = 0; });
  EXPECT_EQ(level(), 0);
  play(sound);
  EXPECT_THAT(level(), About(0.25));
  sori_play(audio, sound, nullptr);
  EXPECT_THAT(level(), About(0.5));
}

TEST_F(CApi, AZeroReplacesTheSoundsSettingAndUnsetKeepsIt) {
  const sori_sound sound = load(constant(0.5F, 0.4), nullptr, [](auto& settings) {
    settings.play.pan = 1;
    settings.play.loop = 1;
  });
  const sori_voice own = play(sound);
  EXPECT_THAT(level(0), About(0));
  const sori_voice changed = play(sound, [](auto& options) {
    options.pan = 0;
    options.loop = 0;
  });
  EXPECT_THAT(level(0), About(0.5 * kCentre));
  run(0.4);
  EXPECT_EQ(sori_get_state(audio, own), SORI_VOICE_PLAYING);
  EXPECT_EQ(sori_get_state(audio, changed), SORI_VOICE_STOPPED);
}

TEST_F(CApi, ASoundAtTheOriginIs3DAndAnUnsetCoordinateIsZero) {
  sori_teleport(audio, sori_get_listener(audio, 0), 0, 0, 4, SORI_NOW);
  const sori_sound sound = steady(0.4F);
  play(sound, [](auto& options) { options.position = {0, 0, 0}; });
  EXPECT_THAT(level(), About(0.1));
  play(sound, [](auto& options) { options.position.z = 2; });
  EXPECT_THAT(level(), About(0.3));
}

TEST_F(CApi, AValueThatCannotBeIsRefusedRatherThanTakenForTheDefault) {
  const sori_sound sound = steady();
  EXPECT_EQ(play(sound, [](auto& options) { options.pitch = 0; }), 0U);
  EXPECT_EQ(play(sound, [](auto& options) { options.pan = std::numeric_limits<float>::quiet_NaN(); }), 0U);
  EXPECT_EQ(play(sound, [](auto& options) { options.loop_start = 100; }), 0U);
  EXPECT_THAT(take_log(), ElementsAre(HasSubstr("pitch"), HasSubstr("pan"), HasSubstr("needs a `loop_end`")));
}

TEST_F(CApi, AStructOfZerosIsRefusedByName) {
  const sori_sound sound = steady();
  const sori_play_options zeros{};
  const sori_spatial spatial{};
  sori_sound_settings settings = sori_sound_settings_defaults();
  settings.play = zeros;
  EXPECT_EQ(sori_play(audio, sound, &zeros), 0U);
  EXPECT_EQ(play(sound, [&](auto& options) { options.spatial = &spatial; }), 0U);
  sori_configure(audio, sound, &settings);
  EXPECT_THAT(take_log(),
              ElementsAre("sori_play: `options` must start as the result of its type's `_defaults` function",
                          HasSubstr("sori_play: `spatial` must"), HasSubstr("sori_configure: `play` must")));

  const sori_config config{.output = SORI_OUTPUT_NONE};
  EXPECT_EQ(sori_create(&config, &error), nullptr);
  EXPECT_THAT(message(), HasSubstr("sori_create: `config` must"));
}

}  // namespace
}  // namespace sori::test
