#include "capi/c_rig.hpp"

namespace sori::test {
namespace {

TEST_F(CApi, MusicChangesOnTheBarAndComesBack) {
  steady(0.1F, "town");
  const sori_sound battle = steady(0.3F, "battle");
  load(constant(0.1F / kCentre, 0.3), "hit");
  sori_tempo tempo = sori_tempo_defaults();
  tempo.bpm = 240;
  sori_music_options first = sori_music_options_defaults();
  first.tempo = &tempo;
  EXPECT_TRUE(sori_play_music(audio, "town", &first, nullptr));
  EXPECT_THAT(level(), About(0.1));
  sori_music_options on_the_bar = sori_music_options_defaults();
  on_the_bar.on = SORI_NEXT_BAR;
  EXPECT_TRUE(sori_push_music(audio, "battle", &on_the_bar, nullptr));
  EXPECT_THAT(run(0.8).back(), About(0.1));
  EXPECT_THAT(level(), About(0.3));
  sori_music_voice voices[4];
  ASSERT_EQ(sori_get_music(audio, voices, 4), 2U);
  EXPECT_THAT(voices[1], testing::FieldsAre(testing::Ne(0U), battle, SORI_ROLE_CURRENT, 1));
  EXPECT_TRUE(sori_pop_music(audio, SORI_AT_ONCE, 0, SORI_NOW, nullptr));
  EXPECT_TRUE(sori_play_stinger(audio, "hit", SORI_AT_ONCE, nullptr, nullptr));
  EXPECT_THAT(level(), About(0.2));
  EXPECT_TRUE(sori_stop_music(audio, SORI_AT_ONCE, SORI_UNSET, SORI_NOW, nullptr));
  EXPECT_GT(level(), 0.05);
  run(1);
  EXPECT_EQ(level(), 0);
}

TEST_F(CApi, APlaylistLoopsUnlessToldNotTo) {
  load(constant(0.1F / kCentre, 0.2), "a");
  load(constant(0.2F / kCentre, 0.2), "b");
  const char* const ids[] = {"a", "b"};
  sori_playlist playlist = sori_playlist_defaults();
  playlist.ids = ids;
  playlist.id_count = 2;
  EXPECT_TRUE(sori_set_playlist(audio, "radio", &playlist, nullptr));
  sori_play_music(audio, "radio", nullptr, nullptr);
  for (const double expected : {0.1, 0.2, 0.1}) EXPECT_THAT(level(), About(expected));

  playlist.loop = 0;
  EXPECT_TRUE(sori_set_playlist(audio, "once", &playlist, nullptr));
  sori_play_music(audio, "once", nullptr, nullptr);
  run(1.5);
  EXPECT_EQ(level(), 0);
}

TEST_F(CApi, DucksSnapshotsAndScenesSetTheMix) {
  const sori_bus music = sori_get_bus(audio, "music");
  steady(0.4F, "town");
  const sori_snapshot_level half{music, 0.5F};
  sori_snapshot snapshot = sori_snapshot_defaults();
  snapshot.levels = &half;
  snapshot.level_count = 1;
  snapshot.fade = 0;
  EXPECT_TRUE(sori_set_snapshot(audio, "indoors", &snapshot, nullptr));
  sori_scene inn = sori_scene_defaults();
  inn.music = "town";
  inn.snapshot = "indoors";
  sori_scene credits = sori_scene_defaults();
  credits.stop_music = 1;
  credits.fade = 0;
  EXPECT_TRUE(sori_set_scene(audio, "inn", &inn, nullptr) && sori_set_scene(audio, "credits", &credits, nullptr));

  sori_play_music(audio, "town", nullptr, nullptr);
  EXPECT_TRUE(sori_start_snapshot(audio, "indoors", SORI_UNSET, SORI_NOW, nullptr));
  EXPECT_THAT(level(), About(0.2));
  EXPECT_TRUE(sori_stop_snapshot(audio, "indoors", 0, SORI_NOW, nullptr));
  EXPECT_THAT(level(), About(0.4));
  EXPECT_TRUE(sori_enter_scene(audio, "inn", SORI_AT_ONCE, SORI_UNSET, SORI_NOW, nullptr));
  EXPECT_THAT(level(), About(0.2));

  sori_duck duck = sori_duck_defaults();
  duck.by = sori_get_bus(audio, "sfx");
  EXPECT_TRUE(sori_set_duck(audio, music, &duck, nullptr));
  play(load(constant(0.5F, 1)), [](auto& options) { options.pan = 1; });
  EXPECT_THAT(level(), About(0.05));
  sori_enter_scene(audio, "credits", SORI_AT_ONCE, SORI_UNSET, SORI_NOW, nullptr);
  EXPECT_THAT(level(), About(0));
}

TEST_F(CApi, TheSongClockFollowsAVoice) {
  EXPECT_EQ(sori_clock_next_beat(audio, 1), SORI_NOW);
  const sori_voice song = play(load(constant(0.001F, 8)));
  const sori_tempo_change faster{.beat = 4, .bpm = 240, .beats_per_bar = SORI_UNSET};
  sori_tempo tempo = sori_tempo_defaults();
  tempo.changes = &faster;
  tempo.change_count = 1;
  EXPECT_TRUE(sori_clock_follow(audio, song, &tempo, SORI_NOW, nullptr));
  run(1.25);
  EXPECT_EQ(sori_clock_voice(audio), song);
  EXPECT_THAT(sori_clock_time(audio), About(1.25));
  EXPECT_THAT(sori_clock_beat(audio), About(2.5));
  EXPECT_THAT(sori_clock_bar(audio), About(0.625));
  EXPECT_EQ(sori_clock_bpm(audio), 120);
  EXPECT_EQ(sori_clock_next_beat(audio, 1), 72'000);
  EXPECT_EQ(sori_clock_frame_of(audio, 3), 144'000);
  EXPECT_EQ(sori_clock_frame_of_beat(audio, 6), 120'000);

  const std::int64_t polled = sori_host_time();
  sori_notification note{};
  while (note.beat != 2 && sori_poll(audio, &note) != 0) {
  }
  EXPECT_EQ(note.kind, SORI_NOTE_BEAT);
  const double time = sori_clock_time_at(audio, note.time);
  const double beat = sori_clock_beat_at(audio, note.time + 100'000'000);
  // Offline, the song stands still while the host's clock goes on.
  const double slack = 0.001 + 1e-9 * static_cast<double>(sori_host_time() - polled);
  EXPECT_NEAR(time, 1, slack);
  EXPECT_NEAR(beat, 2.2, 2 * slack);

  play(steady(), [&](auto& options) { options.at = sori_clock_next_bar(audio); });
  EXPECT_LT(peak(run(0.75)), 0.01);
  EXPECT_THAT(level(), About(0.5));
  const double taps[] = {0.53, 1.03, 1.53, 2.03, 2.28};
  double offset = 0;
  EXPECT_TRUE(sori_measure_taps(audio, taps, 5, &offset, nullptr));
  EXPECT_THAT(offset, About(0.03));
}

TEST(CApiHostTime, IsTheSteadyClockInNanoseconds) {
  const std::chrono::nanoseconds before = HostTime::clock::now().time_since_epoch();
  const std::chrono::nanoseconds now(sori_host_time());
  EXPECT_LE(before, now);
  EXPECT_LE(now, HostTime::clock::now().time_since_epoch());
}

}  // namespace
}  // namespace sori::test
