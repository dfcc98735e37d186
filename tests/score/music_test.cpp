#include <rapidcheck.h>

#include <cmath>

#include "score/score_rig.hpp"
#include "sori/song_clock.hpp"

namespace sori::test {
namespace {

using Music = ScoreRig;

TEST_F(Music, LoopsOnTheMusicBusAndStartsWithNoFade) {
  ASSERT_TRUE(engine.play_music("town"));
  EXPECT_THAT(rig.left(9s), Follows(constant(kTown, 9), 0));
  engine.mute(engine.bus("music"));
  EXPECT_THAT(rig.left(50ms), EndsInSilence());
}

TEST_F(Music, PlaysOnceWhenToldTo) {
  ASSERT_TRUE(engine.play_music("town", {.loop = false}));
  EXPECT_THAT(rig.left(5s), Follows(joined({constant(kTown, 4), constant(0, 1)}), 0));
  EXPECT_TRUE(engine.music().empty());
  ASSERT_TRUE(engine.play_music("town"));
  EXPECT_EQ(rig.left(50ms).back(), kTown);
}

TEST_F(Music, CrossfadesAtEqualPowerOrInAStraightLine) {
  for (const bool equal_power : {true, false}) {
    Rig sides;
    const Samples on = constant(0.5F, 3);
    const Samples off = constant(0, 3);
    ASSERT_TRUE(sides.engine.play_music(sides.load(interleave({on, off}), {.channels = 2})));
    const Sound right = sides.load(interleave({off, on}), {.channels = 2});
    ASSERT_TRUE(sides.engine.play_music(right, {.at = 1000, .fade = 2s, .equal_power = equal_power}));
    const Samples mix = sides.run(2.5s);
    for (std::size_t i = 0; i < mix.size(); i += 2) {
      ASSERT_NEAR(equal_power ? std::hypot(mix[i], mix[i + 1]) : mix[i] + mix[i + 1], 0.5, 1e-4) << i;
    }
    EXPECT_NEAR(mix[2 * 49'000], mix[2 * 49'000 + 1], 1e-4);
    EXPECT_EQ(mix[2 * 97'000], 0);
  }
}

TEST_F(Music, ChangesOnTheVeryFrameOfEachPoint) {
  const std::pair<MusicPoint, Frame> points[] = {{MusicPoint::kAtOnce, 30'001},
                                                 {MusicPoint::kBeat, 48'000},
                                                 {MusicPoint::kBar, 96'000},
                                                 {MusicPoint::kEnd, 192'000}};
  for (const auto& [point, frame] : points) {
    const Frame start = engine.earliest_frame() + 1000;
    ASSERT_TRUE(engine.stop_music({}, 0s));
    ASSERT_TRUE(engine.play_music("quiet", {.at = start}));
    ASSERT_TRUE(engine.play_music("battle", {.at = {point, start + 30'001}, .fade = 0s}));
    rig.run_frames(start - engine.frame());
    EXPECT_EQ(first_sound(rig.left(5s)), frame);
  }
}

TEST_F(Music, FindsTheBarThroughPitchPauseAndSeek) {
  ASSERT_TRUE(engine.play_music("quiet"));
  ASSERT_TRUE(engine.play_music("battle", {.at = {MusicPoint::kBar, 100}}));
  const Bus music = engine.bus("music");
  engine.seek(music, 2.5s, kDeclick, 1000);
  engine.pause(music, 100ms, 2000);
  engine.resume(music, kDeclick, 200'000);
  EXPECT_EQ(first_sound(rig.left(6s)), 200'000 + 72'000 - 1000 - 4800);

  const Frame start = engine.earliest_frame() + 1000;
  ASSERT_TRUE(engine.play_music("quiet", {.at = start, .fade = 0s, .play = {.pitch = 2}}));
  ASSERT_TRUE(engine.play_music("battle", {.at = {MusicPoint::kBar, start}}));
  rig.run_frames(start + 1000 - engine.frame());
  EXPECT_EQ(first_sound(rig.left(2s)), 47'000);
}

TEST_F(Music, WithNoTempoChangesAtOnce) {
  ASSERT_TRUE(engine.play_music(rig.load(constant(0, 4))));
  ASSERT_TRUE(engine.play_music("battle", {.at = {MusicPoint::kBar, 777}}));
  EXPECT_EQ(first_sound(rig.left(1s)), 777);
}

TEST_F(Music, JoinsSampleForSampleAtAnyRate) {
  for (const int rate : {48'000, 44'100, 22'050, 96'000}) {
    for (const bool loop : {false, true}) {
      const Samples whole = sine(997, 1, rate);
      const auto cut = whole.begin() + 10'007;
      Rig one;
      one.engine.play(one.load(whole, {.rate = rate}));
      Rig two;
      ASSERT_TRUE(two.engine.play_music(two.load({whole.begin(), cut}, {.rate = rate}), {.loop = loop}));
      ASSERT_TRUE(two.engine.play_music(two.load({cut, whole.end()}, {.rate = rate}), {.at = music_end}));
      EXPECT_THAT(two.left(0.9s), Follows(one.left(0.9s), rate == kRate ? 0 : 1e-6)) << rate << " " << loop;
    }
  }
}

TEST_F(Music, AChangeInMidPieceRamps) {
  ASSERT_TRUE(engine.play_music("town"));
  ASSERT_TRUE(engine.play_music("quiet", {.at = next_beat}));
  EXPECT_THAT(rig.left(1s), testing::AllOf(HasNoClick(), EndsInSilence()));
}

TEST_F(Music, AskingForTheCurrentTrackLetsItPlayOn) {
  ASSERT_TRUE(engine.play_music("ramp"));
  ASSERT_TRUE(engine.play_music("ramp", {.at = 5000}));
  ASSERT_TRUE(engine.play_music("battle", {.at = {MusicPoint::kBar, 6000}}));
  ASSERT_TRUE(engine.play_music("ramp", {.at = 7000}));
  EXPECT_THAT(rig.left(4s), Follows(rising(), 0));
  EXPECT_EQ(engine.music().size(), 1);
}

TEST_F(Music, AskingOnEveryFrameCostsNoVoiceYetRestartsWhatWasStopped) {
  ASSERT_TRUE(engine.play_music("town"));
  for (int i = 0; i < 10; ++i) {
    rig.run(16ms);
    ASSERT_TRUE(engine.play_music("town"));
    EXPECT_EQ(engine.stats().voices, 1);
  }
  engine.stop(engine.bus("music"), 100ms);
  ASSERT_TRUE(engine.play_music("town", {.fade = 0s}));
  EXPECT_EQ(rig.left(1s).back(), kTown);
}

TEST_F(Music, ARequestForTheEndBeatsThePlaylistsNextPiece) {
  ASSERT_TRUE(engine.set_playlist("list", {{rig.load(constant(0, 0.5, 44'100), {.rate = 44'100})}}));
  ASSERT_TRUE(engine.play_music("list"));
  ASSERT_TRUE(engine.play_music("town", {.at = {MusicPoint::kEnd, 30'000}}));
  EXPECT_LE(std::abs(first_sound(rig.left(2s)) - 48'000), 1);
}

TEST_F(Music, APushedPlaylistWaitsAndGoesOn) {
  ASSERT_TRUE(engine.set_playlist("list", {{engine.find_sound("fill"), engine.find_sound("town")}}));
  ASSERT_TRUE(engine.play_music("list"));
  ASSERT_TRUE(engine.push_music("battle", {.at = 24'000, .fade = 0s}));
  rig.run(5s);
  EXPECT_DOUBLE_EQ(engine.song_clock().time().count(), 0.5);
  ASSERT_TRUE(engine.pop_music(288'000, 0s));
  const Samples mix = rig.left(5s);
  EXPECT_EQ(mix[48'000 + 179'999], kTown);
  EXPECT_EQ(mix[48'000 + 180'000], kFill);
}

TEST_F(Music, ABadIdIsAnErrorAndChangesNothing) {
  ASSERT_TRUE(engine.play_music("town"));
  const Result<> result = engine.play_music("batle");
  ASSERT_FALSE(result);
  EXPECT_THAT(result.error().message, testing::HasSubstr("batle"));
  EXPECT_FALSE(engine.play_music("battle", {.bridge = "none"}));
  EXPECT_FALSE(engine.play_music("battle", {.fade = -1s}));
  EXPECT_EQ(rig.log().size(), 3);
  ASSERT_TRUE(engine.play_music(engine.declare("no such file.wav")));
  EXPECT_THAT(rig.left(2s), Follows(constant(kTown, 2), 0));
}

TEST_F(Music, PlaysABridgeOnceInBetween) {
  ASSERT_TRUE(engine.play_music("quiet"));
  ASSERT_TRUE(engine.play_music("battle", {.at = next_bar, .bridge = "fill"}));
  EXPECT_THAT(rig.left(8s), Follows(joined({constant(0, 2), constant(kFill, 0.25), constant(kBattle, 5.75)}), 0));
}

TEST_F(Music, StopsWithAFadeOrOnABar) {
  ASSERT_TRUE(engine.play_music("town"));
  ASSERT_TRUE(engine.stop_music(next_bar, 1s));
  const Samples mix = rig.left(4s);
  EXPECT_EQ(mix[96'000], kTown);
  EXPECT_NEAR(mix[120'000], kTown / 2, 1e-4);
  EXPECT_EQ(mix[144'000], 0);
  EXPECT_TRUE(engine.music().empty());
}

TEST_F(Music, StoppingTheBusTakesWhatWasWaitingToo) {
  ASSERT_TRUE(engine.play_music("town"));
  ASSERT_TRUE(engine.play_music("battle", {.at = next_bar}));
  engine.stop(engine.bus("music"), kDeclick, 1000);
  rig.run(100ms);
  EXPECT_THAT(rig.left(3s), IsSilent());
}

TEST_F(Music, ACancelledBatchChangesNothing) {
  ASSERT_TRUE(engine.play_music("town"));
  Ticket ticket;
  {
    const Batch later = engine.batch(1000);
    ticket = later.ticket();
    ASSERT_TRUE(engine.play_music("battle"));
  }
  ASSERT_TRUE(engine.cancel(ticket));
  EXPECT_THAT(rig.left(1s), Follows(constant(kTown, 1), 0));
  EXPECT_EQ(engine.music().size(), 1);
}

TEST_F(Music, TheSongClockFollowsEveryChange) {
  const SongClock& clock = engine.song_clock();
  ASSERT_TRUE(engine.play_music("town"));
  ASSERT_TRUE(engine.push_music("battle", {.at = next_bar, .tempo = tempo_of(60)}));
  rig.run(1.75s);
  EXPECT_DOUBLE_EQ(clock.beat(), 3.5);
  EXPECT_EQ(clock.next_beat(), 96'000);
  rig.run(1.75s);
  EXPECT_DOUBLE_EQ(clock.beat(), 1.5);
  EXPECT_EQ(clock.voice(), engine.music().back().voice);
  std::vector<Frame> beats;
  for (const Notification& notification : rig.notifications()) {
    if (notification.kind == Notification::Kind::kBeat) beats.push_back(notification.frame);
  }
  EXPECT_THAT(beats, testing::ElementsAre(0, 24'000, 48'000, 72'000, 96'000, 144'000));
  ASSERT_TRUE(engine.pop_music(next_beat));
  rig.run(1s);
  EXPECT_DOUBLE_EQ(clock.beat(), 5);
}

TEST_F(Music, TheSongClockFollowsABridgeAPlaylistAndAPause) {
  const SongClock& clock = engine.song_clock();
  ASSERT_TRUE(engine.set_playlist("set", {{"battle", "ramp"}}));
  ASSERT_TRUE(engine.play_music("town"));
  ASSERT_TRUE(engine.play_music("set", {.at = next_beat, .bridge = "fill"}));
  rig.run(0.625s);
  EXPECT_DOUBLE_EQ(clock.beat(), 0.25);
  rig.run(1.125s);
  EXPECT_DOUBLE_EQ(clock.beat(), 2);
  rig.run(3.5s);
  EXPECT_DOUBLE_EQ(clock.beat(), 1);
  engine.pause(engine.bus("music"));
  rig.run(1s);
  EXPECT_NEAR(clock.beat(), 1, 0.03);
  ASSERT_TRUE(engine.play_music("town", {.fade = 0s}));
  rig.run(1s);
  engine.resume(engine.bus("music"));
  rig.run(1s);
  EXPECT_NEAR(clock.beat(), 2, 0.02);
}

TEST_F(Music, PopReturnsToWhereItWas) {
  ASSERT_TRUE(engine.play_music("ramp"));
  ASSERT_TRUE(engine.push_music("battle", {.at = 48'000, .fade = 500ms}));
  ASSERT_TRUE(engine.push_music("town", {.at = 96'000, .fade = 0s}));
  ASSERT_TRUE(engine.pop_music(120'000, 0s));
  ASSERT_TRUE(engine.pop_music(144'000, 500ms));
  ASSERT_TRUE(engine.pop_music(170'000));
  const Samples mix = rig.left(4s);
  EXPECT_EQ(mix[90'000], kBattle);
  EXPECT_EQ(mix[110'000], kTown);
  EXPECT_EQ(mix[130'000], kBattle);
  EXPECT_EQ(mix[180'000], rising()[48'000 + 36'000]);
  EXPECT_EQ(engine.music().size(), 1);
}

TEST_F(Music, APopBeforeItsPushHasHappenedCancelsIt) {
  ASSERT_TRUE(engine.play_music("ramp"));
  ASSERT_TRUE(engine.push_music("battle", {.at = next_bar}));
  ASSERT_TRUE(engine.pop_music(1000));
  EXPECT_THAT(rig.left(4s), Follows(rising(), 0));
}

TEST_F(Music, APlaylistHasNoGapsHoweverLongThePull) {
  const Sound broken = engine.declare("no such file.wav");
  ASSERT_TRUE(engine.set_playlist("list", {{engine.find_sound("fill"), broken, engine.find_sound("town")}}));
  ASSERT_TRUE(engine.play_music("list"));
  ASSERT_TRUE(engine.play_music("list", {.at = 100'000}));
  const Samples round = joined({constant(kFill, 0.25), constant(kTown, 4)});
  EXPECT_THAT(rig.left(12.75s), Follows(joined({round, round, round}), 0));
}

TEST_F(Music, AShuffledPlaylistPlaysAllAndNeverRepeats) {
  Playlist playlist{.shuffle = true};
  for (const float level : {0.125F, 0.25F, 0.5F}) playlist.sounds.emplace_back(add("", constant(level, 0.02)));
  ASSERT_TRUE(engine.set_playlist("list", playlist));
  ASSERT_TRUE(engine.play_music("list"));
  const Samples mix = rig.left(1.2s);
  for (std::size_t i = 960; i < mix.size(); i += 960) EXPECT_NE(mix[i], mix[i - 1]);
  for (std::size_t i = 0; i < mix.size(); i += 2880) EXPECT_EQ(mix[i] + mix[i + 960] + mix[i + 1920], 0.875F);
}

TEST_F(Music, APlaylistThatDoesNotLoopEnds) {
  ASSERT_TRUE(engine.set_playlist("list", {.sounds = {2, engine.find_sound("fill")}, .loop = false}));
  ASSERT_TRUE(engine.play_music("list"));
  EXPECT_THAT(rig.left(1s), Follows(joined({constant(kFill, 0.5), constant(0, 0.5)}), 0));
}

TEST_F(Music, AStingerFallsOnTheBeatOverTheMusic) {
  ASSERT_TRUE(engine.play_music("town"));
  ASSERT_TRUE(engine.play_stinger("fill", {MusicPoint::kBeat, 100}));
  EXPECT_THAT(rig.left(1s),
              Follows(joined({constant(kTown, 0.5), constant(kTown + kFill, 0.25), constant(kTown, 0.25)}), 0));
}

TEST(MusicProperty, AnyRequestsGiveTheSameBitsAtAnyPullAndLeaveOneTrack) {
  EXPECT_TRUE(rc::check([](const std::vector<std::uint32_t>& calls) {
    const auto render = [&](Frame pull) {
      Rig rig;
      Engine& engine = rig.engine;
      std::vector<Sound> sounds;
      for (const int rate : {48'000, 44'100, 44'100}) {
        sounds.push_back(rig.load(sine(200, 0.03, rate, 0.1), {.rate = rate}, {.settings = {.tempo = tempo_of(9000)}}));
      }
      RC_ASSERT(engine.set_playlist("list", {{sounds.begin(), sounds.end()}, true}).has_value());
      Frame frame = 0;
      for (const std::uint32_t call : calls) {
        const MusicTime at{static_cast<MusicPoint>(call % 5), frame += call / 5 % 3 * 100};
        const Seconds fade = call / 15 % 2 * 10ms;
        const MusicSource source = call / 30 % 4 == 3 ? MusicSource("list") : sounds[call / 30 % 4];
        const MusicOptions options{.at = at, .fade = fade, .bridge = call / 120 % 4 == 0 ? sounds[1] : Sound()};
        const std::uint32_t verb = call / 480 % 6;
        RC_ASSERT((verb == 0   ? engine.push_music(source, options)
                   : verb == 1 ? engine.pop_music(at, fade)
                   : verb == 2 ? engine.stop_music(at, fade)
                   : verb == 3 ? engine.play_stinger(sounds[0], at)
                               : engine.play_music(source, options))
                      .has_value());
      }
      Samples mix;
      while (engine.frame() < frame + 6000) {
        mix = joined({mix, rig.run_frames(std::min(pull, frame + 6000 - engine.frame()))});
      }
      RC_ASSERT(std::ranges::count(engine.music(), MusicVoice::Role::kCurrent, &MusicVoice::role) <= 1);
      RC_ASSERT(engine.stop_music({}, 0s).has_value());
      rig.run(100ms);
      RC_ASSERT(engine.stats().voices == 0);
      return mix;
    };
    RC_ASSERT(max_difference(render(100'000), render(997)) == 0);
  }));
}

}  // namespace
}  // namespace sori::test
