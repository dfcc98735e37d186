#include <algorithm>

#include "capi/c_rig.hpp"
#include "capi/guard.hpp"
#include "sori/timeline.hpp"
#include "support/simulated_backend.hpp"

namespace sori::test {
namespace {

TEST_F(CApi, EffectsAreAddedChangedAndRemoved) {
  const sori_bus sfx = sori_get_bus(audio, "sfx");
  play(load(sine(4000, 2)), [](auto& options) { options.pan = -1; });
  const sori_effect_value cutoff{"frequency", 200};
  sori_effect_options options = sori_effect_options_defaults();
  options.values = &cutoff;
  options.value_count = 1;
  options.name = "muffle";
  const sori_effect muffle = sori_add_effect(audio, sfx, "low_pass", &options, nullptr);
  EXPECT_EQ(sori_find_effect(audio, sfx, "muffle"), muffle);
  EXPECT_THAT(tone(4000), About(0));
  sori_bypass(audio, muffle, 0, SORI_NOW);
  EXPECT_THAT(tone(4000), About(0.5));
  sori_engage(audio, muffle, 0, SORI_NOW);
  sori_set_effect(audio, muffle, "frequency", 4000, 0, SORI_NOW);
  EXPECT_EQ(sori_get_effect_value(audio, muffle, "frequency"), 4000);
  EXPECT_THAT(tone(4000), About(0.354));
  sori_remove_effect(audio, muffle, 0, SORI_NOW);
  EXPECT_THAT(tone(4000), About(0.5));
}

TEST_F(CApi, MetersReadTheMixAndOutliveTheEngine) {
  sori_meter* const meter = sori_meter_create(audio, sori_get_bus(audio, "master"));
  sori_loudness_meter* const r128 = sori_loudness_meter_create(audio, sori_get_bus(audio, "master"));
  play(load(sine(1500, 1)), [](auto& options) { options.pan = -1; });
  run(0.6);
  sori_levels levels;
  sori_meter_levels(meter, &levels);
  EXPECT_THAT(std::tuple(levels.channels, levels.peak, levels.channel_rms[0], levels.channel_rms[1]),
              testing::FieldsAre(2, About(0.5), About(0.354), About(0)));
  Samples out(256);
  sori_meter_spectrum(meter, out.data(), 256);
  EXPECT_EQ(std::ranges::max_element(out) - out.begin(), 16);
  sori_meter_waveform(meter, out.data(), 256, 0);
  EXPECT_THAT(fit_sine(out, 1500).amplitude, About(0.5));
  float bands[3];
  sori_meter_bands(meter, bands, 3, 40, 16'000);
  EXPECT_THAT(bands, ElementsAre(About(0), testing::Gt(0.3), About(0)));

  sori_loudness loudness;
  sori_loudness_meter_read(r128, &loudness);
  EXPECT_THAT(loudness.momentary_lufs, DoubleNear(-8, 1));
  sori_loudness_meter_reset(r128);
  restart();
  sori_loudness_meter_read(r128, &loudness);
  EXPECT_LT(loudness.integrated_lufs, -70);
  sori_meter_destroy(meter);
  sori_loudness_meter_destroy(r128);
}

TEST_F(CApi, TheConfigShapesTheOutput) {
  restart([](auto& config) {
    config.output = SORI_OUTPUT_MANUAL;
    config.rate = 24'000;
    config.channels = 1;
    config.max_heard = 1;
  });
  EXPECT_EQ(sori_rate(audio), 24'000);
  const sori_voice lesser = play(steady());
  play(load(sine(1000, 1)), [](auto& options) { options.priority = 1; });
  run(0.1);
  EXPECT_GT(fit_sine(run(0.1), 1000, 24'000).sinad_db, 60);
  EXPECT_EQ(sori_get_state(audio, lesser), SORI_VOICE_VIRTUAL);
}

TEST_F(CApi, SuspendingAndLosingFocusSilenceIt) {
  restart([](auto& config) { config.output = SORI_OUTPUT_MANUAL; });
  play(steady());
  sori_suspend(audio);
  EXPECT_TRUE(sori_is_suspended(audio));
  EXPECT_EQ(level(), 0);
  sori_unsuspend(audio);
  EXPECT_THAT(level(), About(0.5));
  sori_set_focused(audio, 0);
  EXPECT_EQ(level(), 0);
}

TEST_F(CApi, ARecordingPlaysBackTheSame) {
  const TempDir folder;
  restart([](auto& config) { config.record = 1; });
  sori_play_named(audio, folder.write("coin.wav", wav_file()).c_str(), nullptr);
  const Samples heard = run(0.2);
  ASSERT_TRUE(sori_save_recording(audio, (folder / "bug.json").c_str(), &error)) << message();
  Samples again;
  ASSERT_TRUE(Timeline::open(folder / "bug.json", {.output = Output::kOffline})
                  .value()
                  .render([&](std::span<const float> some) {
                    again.insert(again.end(), some.begin(), some.end());
                    return Result<>();
                  }));
  again.resize(heard.size());
  EXPECT_THAT(again, Follows(heard, 0));
}

TEST_F(CApi, ListsChoosesAndCalibratesDevices) {
  const auto devices = std::make_shared<SimulatedBackend>();
  devices->plug({.id = "speakers"});
  devices->plug({.id = "écouteurs", .rate = 44'100});
  sori_destroy(audio);
  audio = new sori_engine({.backend = devices});
  play(steady());
  EXPECT_FALSE(sori_choose_device(audio, "radio", &error));
  EXPECT_THAT(message(), HasSubstr("radio"));
  devices->clock().sleep(200ms);
  EXPECT_TRUE(sori_choose_device(audio, "écouteurs", nullptr));
  EXPECT_TRUE(sori_set_latency(audio, 0.1, nullptr));
  devices->clock().sleep(1s);
  EXPECT_THAT(devices->played("écouteurs").back(), About(0.5));
  EXPECT_EQ(own(sori_chosen_device(audio)), "écouteurs");
  EXPECT_THAT(sori_get_latency(audio), DoubleNear(0.1, 0.05));

  std::uint32_t count = 0;
  sori_device* const list = sori_list_devices(audio, &count);
  using testing::_, testing::FieldsAre, testing::StrEq;
  EXPECT_THAT(std::vector(list, list + count), ElementsAre(FieldsAre(StrEq("speakers"), _, 48'000, 2, 1, 0),
                                                           FieldsAre(StrEq("écouteurs"), _, 44'100, 2, 0, 1)));
  sori_free(list);

  EXPECT_TRUE(sori_adjust_offset(audio, 0.05, nullptr));
  const std::string saved = own(sori_get_calibration(audio));
  EXPECT_THAT(saved, HasSubstr("couteurs"));
  restart();
  EXPECT_TRUE(sori_set_calibration(audio, saved.c_str(), nullptr));
  EXPECT_EQ(own(sori_get_calibration(audio)), saved);
}

}  // namespace
}  // namespace sori::test
