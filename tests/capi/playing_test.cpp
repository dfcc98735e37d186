#include <rapidcheck.h>

#include "capi/c_rig.hpp"
#include "support/trap.hpp"

extern "C" sori_voice play_left_at_half_from_c(sori_engine* audio, sori_sound sound);

namespace sori::test {
namespace {

TEST_F(CApi, PlaysFromC) {
  EXPECT_STREQ(sori_version(), SORI_VERSION);
  EXPECT_NE(play_left_at_half_from_c(audio, load(constant(0.5F, 1))), 0U);
  EXPECT_THAT(level(0), About(0.25));
  EXPECT_THAT(level(1), About(0));
}

TEST_F(CApi, EveryPlayOptionGivesTheSameBitsAsInCpp) {
  const Samples clip = noise(24'000);
  const sori_sound sound = load(clip);
  const sori_curve_point curve[] = {{1, 1}, {20, 0.2F}};
  sori_spatial spatial = sori_spatial_defaults();
  spatial.rolloff = SORI_ROLLOFF_CURVE;
  spatial.blend = 0.9F;
  spatial.max_distance = 30;
  spatial.curve = curve;
  spatial.curve_count = 2;
  spatial.cone_gain = 0.3F;
  spatial.cone_inner = 20;
  spatial.cone_outer = 200;
  spatial.radius = 0.5F;
  spatial.spread = 0.1F;
  spatial.doppler = 2;
  const sori_send send{sori_get_bus(audio, "music"), 0.25F};
  play(sound, [&](sori_play_options& options) {
    options.volume = 0.5F;
    options.pitch = 1.25F;
    options.pan = 0.5F;
    options.from = 0.01;
    options.fade = 0.02;
    options.at = 300;
    options.bus = sori_get_bus(audio, "ui");
    options.loop_count = 3;
    options.loop_start = 1000;
    options.loop_end = 3000;
    options.position = {2, 1, -3};
    options.velocity = {-9, 0, 0};
    options.direction = {1, 0, 1};
    options.spatial = &spatial;
    options.occlusion = 0.25F;
    options.low_pass = 6000;
    options.high_pass = 200;
    options.sends = &send;
    options.send_count = 1;
  });
  sori_set_volume(audio, sori_get_bus(audio, "ui"), 0.75F, 0, SORI_NOW);

  Rig rig;
  rig.play(clip, {.volume = 0.5F,
                  .pitch = 1.25F,
                  .pan = 0.5F,
                  .loop_count = 3,
                  .loop_region = LoopRegion{1000, 3000},
                  .from = 10ms,
                  .fade = 20ms,
                  .bus = rig.engine.bus("ui"),
                  .at = 300,
                  .position = Vec3{2, 1, -3},
                  .velocity = Vec3{-9, 0, 0},
                  .direction = Vec3{1, 0, 1},
                  .spatial = Spatial{.blend = 0.9F,
                                     .rolloff = Rolloff::kCurve,
                                     .max_distance = 30,
                                     .curve = {{1, 1}, {20, 0.2F}},
                                     .cone_inner = 20,
                                     .cone_outer = 200,
                                     .cone_gain = 0.3F,
                                     .radius = 0.5F,
                                     .spread = 0.1F,
                                     .doppler = 2},
                  .occlusion = 0.25F,
                  .low_pass = 6000,
                  .high_pass = 200,
                  .sends = {{rig.engine.bus("music"), 0.25F}}});
  rig.engine.set_volume(rig.engine.bus("ui"), 0.75F);
  const Samples expected = rig.run(600ms);
  EXPECT_GT(peak(expected), 0.01);
  EXPECT_THAT(run(0.6), Follows(expected, 0));
}

TEST_F(CApi, AnyNumberIsHarmlessAsAHandle) {
  const sori_sound sound = steady();
  const sori_voice voice = play(sound);
  EXPECT_TRUE(rc::check([&] {
    // Any kind and a likely index, in a generation that has not come.
    const auto index = *rc::gen::oneOf(rc::gen::inRange(0U, 40U), rc::gen::resize(100, rc::gen::inRange(0U, 1U << 28)));
    const std::uint64_t handle =
        (voice >> 32 ^ 1U << 30) << 32 | *rc::gen::resize(100, rc::gen::inRange(0U, 16U)) << 28 | index;
    sori_stop(audio, handle, 0, SORI_NOW);
    sori_set_position(audio, handle, 99, 0, 0);
    sori_unload(audio, handle);
    sori_remove_emitter(audio, handle);
    sori_remove_zone(audio, handle);
    sori_remove_effect(audio, handle, 0, SORI_NOW);
    sori_report(audio, handle, SORI_NOW);
    sori_clock_follow(audio, handle, nullptr, SORI_NOW, nullptr);
    sori_get_heard_position(audio, handle);
    RC_ASSERT(sori_play(audio, handle, nullptr) == 0U);
    RC_ASSERT(sori_cancel(audio, handle) == 0);
    RC_ASSERT(sori_get_state(audio, handle) == SORI_VOICE_STOPPED);
    RC_ASSERT(sori_get_fate(audio, handle) == SORI_FATE_UNKNOWN);
    run(0.003);
    sori_clock_time(audio);
  }));
  take_log();
  EXPECT_THAT(level(), About(0.5));
}

TEST_F(CApi, VerbsTakeEveryKindOfTarget) {
  const sori_sound sound = steady();
  const sori_tag tag = sori_get_tag(audio, "all");
  sori_add_to_tag(audio, tag, sound);
  const sori_emitter emitter = sori_add_emitter(audio, 0, 0, -1);
  const sori_voice voice = play(sound, [&](auto& options) { options.emitter = emitter; });
  for (const sori_target target : {voice, sound, tag, emitter, sori_get_bus(audio, "sfx")}) {
    sori_set_volume(audio, target, 0.5F, 0, SORI_NOW);
    EXPECT_THAT(level(), About(0.25));
    EXPECT_EQ(sori_get_volume(audio, target), 0.5F);
    EXPECT_EQ(sori_get_effective_volume(audio, voice), 0.5F);
    sori_multiply_volume(audio, target, 2, 0, SORI_NOW);
    sori_mute(audio, target, 0, SORI_NOW);
    EXPECT_TRUE(sori_is_muted(audio, target));
    EXPECT_EQ(level(), 0);
    sori_unmute(audio, target, 0, SORI_NOW);
    sori_pause(audio, target, 0, SORI_NOW);
    EXPECT_TRUE(sori_is_paused(audio, target));
    EXPECT_EQ(level(), 0);
    EXPECT_EQ(sori_get_state(audio, voice), SORI_VOICE_PAUSED);
    sori_resume(audio, target, 0, SORI_NOW);
    EXPECT_THAT(level(), About(0.5));
  }
  sori_stop(audio, voice, 0, SORI_NOW);
  EXPECT_THAT(channel(run(0.05), 0), testing::AllOf(HasNoClick(), EndsInSilence()));
}

TEST_F(CApi, VerbsShapeAVoice) {
  const sori_voice voice = play(load(sine(1000, 5)));
  sori_set_pan(audio, voice, -1, 0, SORI_NOW);
  sori_set_pitch(audio, voice, 2, 0, SORI_NOW);
  EXPECT_THAT(tone(2000), About(0.5));
  sori_set_low_pass(audio, voice, 200, 0, SORI_NOW);
  EXPECT_LT(tone(2000), 0.1);
  sori_set_low_pass(audio, voice, 0, 0, SORI_NOW);
  sori_set_high_pass(audio, voice, 2000, 0, SORI_NOW);
  EXPECT_THAT(tone(2000), DoubleNear(0.354, 0.02));
  sori_set_occlusion(audio, voice, 1, 0.01, SORI_NOW);
  EXPECT_LT(tone(2000), 0.07);
  sori_seek(audio, voice, 4, 0, SORI_NOW);
  run(0.1);
  EXPECT_THAT(sori_get_position(audio, voice), DoubleNear(4.2, 0.02));
  EXPECT_THAT(sori_get_heard_position(audio, voice), DoubleNear(4.2, 0.02));
}

TEST_F(CApi, SendsAddAndCyclesAreRefused) {
  const sori_bus echo = sori_add_bus(audio, "echo", 0, nullptr);
  const sori_bus sfx = sori_find_bus(audio, "sfx");
  play(steady(0.2F));
  sori_ticket ticket = 0;
  EXPECT_TRUE(sori_set_send(audio, sfx, echo, 0.5F, 0, 1000, &ticket, nullptr));
  EXPECT_NE(ticket, 0U);
  EXPECT_THAT(level(), About(0.3));
  EXPECT_FALSE(sori_set_send(audio, echo, sfx, 1, 0, SORI_NOW, nullptr, nullptr));
  EXPECT_THAT(take_log(), ElementsAre(HasSubstr("echo")));
}

TEST_F(CApi, TimedCallsAndBatchesLandOnTheirFrame) {
  const sori_sound sound = steady(0.2F);
  const sori_frame at = sori_earliest_frame(audio) + 1000;
  for (const bool cancelled : {false, true}) {
    sori_batch* const batch = sori_begin_batch(audio, at);
    play(sound);
    play(sound);
    const sori_ticket ticket = sori_end_batch(batch);
    if (cancelled) {
      EXPECT_TRUE(sori_cancel(audio, ticket));
    }
  }
  EXPECT_TRUE(sori_cancel(audio, sori_stop(audio, sound, 0, at + 100)));
  const Samples left = channel(run(0.1), 0);
  EXPECT_EQ(sori_get_frame(audio), 4800);
  EXPECT_EQ(left[at - 1], 0);
  EXPECT_GT(left[at + 1], 0);
  EXPECT_THAT(left.back(), About(0.4));
}

TEST_F(CApi, NotificationsStatsAndFatesTellWhatHappened) {
  const sori_sound sound = load(constant(0.5F, 0.1));
  const sori_voice voice = play(sound, [](auto& options) { options.loop = 1; });
  const sori_voice muted = play(steady(), [](auto& options) { options.volume = 0; });
  sori_report(audio, voice, 2400);
  sori_finish_loop(audio, voice, 6000);
  run(0.15);
  sori_stats stats;
  sori_get_stats(audio, &stats);
  EXPECT_EQ(stats.voices, 2);
  EXPECT_EQ(stats.heard_voices, 1);
  EXPECT_GT(stats.clip_bytes, 4800U);
  EXPECT_EQ(sori_get_fate(audio, voice), SORI_FATE_HEARD);
  EXPECT_STREQ(sori_fate_name(sori_get_fate(audio, muted)), "muted");
  EXPECT_EQ(level(), 0);

  sori_notification note;
  ASSERT_TRUE(sori_poll(audio, &note));
  EXPECT_THAT(std::tuple(note.kind, note.voice, note.state, note.position),
              testing::FieldsAre(SORI_NOTE_REPORT, voice, SORI_VOICE_PLAYING, About(0.05)));
  ASSERT_TRUE(sori_poll(audio, &note));
  EXPECT_THAT(std::tuple(note.kind, note.sound, note.reason, note.frame),
              testing::FieldsAre(SORI_NOTE_FINISHED, sound, SORI_END_COMPLETED, 9600));
  EXPECT_EQ(note.fate, SORI_FATE_HEARD);
  EXPECT_FALSE(sori_poll(audio, &note));
  EXPECT_STREQ(note.text, "");
}

TEST_F(CApi, TagsPlayTogetherAndListOnlyWhatFits) {
  const sori_tag tag = sori_get_tag(audio, "band");
  const sori_sound sounds[] = {steady(0.1F), steady(0.2F), steady(0.4F)};
  for (const sori_sound sound : sounds) sori_add_to_tag(audio, tag, sound);
  sori_remove_from_tag(audio, tag, sounds[1]);
  sori_voice voices[2] = {};
  EXPECT_EQ(sori_play_tag(audio, tag, nullptr, voices, 1), 2U);
  EXPECT_THAT(voices, ElementsAre(testing::Ne(0U), 0U));
  EXPECT_THAT(level(), About(0.5));
  sori_sound listed[3] = {};
  EXPECT_EQ(sori_get_sounds(audio, tag, listed, 3), 2U);
  EXPECT_THAT(listed, testing::UnorderedElementsAre(sounds[0], sounds[2], 0U));
  sori_clear_tag(audio, tag);
  EXPECT_EQ(sori_get_sounds(audio, tag, nullptr, 0), 0U);
}

TEST_F(CApi, PlayingAndMovingAllocateNothing) {
  if (!trap_available()) GTEST_SKIP();
  restart([](auto& config) { config.output = SORI_OUTPUT_MANUAL; });
  const sori_sound sound = steady(0.1F, "an id too long for a short string");
  sori_play_options options = sori_play_options_defaults();
  options.volume = 0.5F;
  options.position = {1, 0, 0};
  sori_voice voice = sori_play(audio, sound, &options);
  EXPECT_EQ(first_forbidden_call([&] {
              sori_play(audio, sound, &options);
              voice = sori_play_named(audio, "an id too long for a short string", &options);
              sori_set_position(audio, voice, 2, 0, 0);
              sori_set_volume(audio, voice, 0.1F, 0, SORI_NOW);
            }),
            "");
  EXPECT_GT(level(1), 0.1);
}

TEST(CApiUnits, ConvertBothWays) {
  EXPECT_THAT(sori_db_to_gain(-6.02F), About(0.5));
  EXPECT_THAT(sori_gain_to_db(0.1F), About(-20));
  EXPECT_THAT(sori_slider_to_gain(0.5F), About(0.125));
  EXPECT_THAT(sori_gain_to_slider(0.125F), About(0.5));
}

}  // namespace
}  // namespace sori::test
