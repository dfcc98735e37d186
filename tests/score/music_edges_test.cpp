// Changes of music that meet a downbeat, a fade or the end of a piece.

#include "score/score_rig.hpp"
#include "sori/song_clock.hpp"

namespace sori::test {
namespace {

constexpr Frame kBeatFrames = 24'000;
constexpr Frame kBarFrames = 96'000;

// Two bars of a low level, with a sharp hit on each beat.
Samples drum_beats() {
  Samples samples = constant(0.125F, 4);
  for (std::size_t i = 0; i < samples.size(); i += kBeatFrames) std::fill_n(&samples[i], 48, 0.75F);
  return samples;
}

std::span<const float> part_of(const Samples& mix, Frame from, Frame to) {
  return std::span(mix).subspan(from, to - from);
}

class MusicEdge : public ScoreRig {
 protected:
  MusicEdge() {
    add("drums", drum_beats());
    EXPECT_TRUE(engine.set_playlist("fills", {{"fill"}}));
  }

  void expect_silent_by(Frame point) {
    const Samples mix = rig.left(4.1s);
    EXPECT_EQ(mix[point - 241], 0.125F);
    EXPECT_THAT(part_of(mix, point - 1000, point + 1000), HasNoClick());
    EXPECT_THAT(part_of(mix, point, point + 1000), IsSilent());
  }
};

TEST_F(MusicEdge, AStopIsSilentByTheBar) {
  ASSERT_TRUE(engine.play_music("drums"));
  ASSERT_TRUE(engine.stop_music(next_bar));
  expect_silent_by(kBarFrames);
}

TEST_F(MusicEdge, AStopIsSilentByTheEndOfThePass) {
  ASSERT_TRUE(engine.play_music("drums"));
  ASSERT_TRUE(engine.stop_music(music_end));
  expect_silent_by(2 * kBarFrames);
}

TEST_F(MusicEdge, TheOldTrackIsSilentByTheBeat) {
  ASSERT_TRUE(engine.play_music("drums"));
  ASSERT_TRUE(engine.play_music("quiet", {.at = next_beat}));
  expect_silent_by(kBeatFrames);
}

TEST_F(MusicEdge, APoppedTrackIsSilentByTheBar) {
  ASSERT_TRUE(engine.play_music("quiet"));
  ASSERT_TRUE(engine.push_music("drums", {.at = next_beat}));
  ASSERT_TRUE(engine.pop_music({MusicPoint::kBar, 30'000}));
  expect_silent_by(kBeatFrames + kBarFrames);
}

TEST_F(MusicEdge, APushedTrackKeepsItsDownbeatForThePop) {
  ASSERT_TRUE(engine.play_music("drums"));
  ASSERT_TRUE(engine.push_music("quiet", {.at = next_bar}));
  expect_silent_by(kBarFrames);
  ASSERT_TRUE(engine.pop_music(next_beat));
  rig.run_frames(9 * kBeatFrames - engine.frame());
  EXPECT_THAT(rig.left(4s), Follows(drum_beats(), 1e-6));
  EXPECT_NEAR(engine.song_clock().beat(), 4, 1e-9);
}

TEST_F(MusicEdge, APopOnABeatLeavesNoGap) {
  ASSERT_TRUE(engine.play_music("town"));
  ASSERT_TRUE(engine.push_music(add("", constant(kTown, 4)), {.at = next_beat}));
  ASSERT_TRUE(engine.pop_music({MusicPoint::kBeat, 30'000}));
  rig.run(0.75s);
  EXPECT_THAT(rig.left(1s), Follows(constant(kTown, 1), 1e-5));
}

TEST_F(MusicEdge, AStopThatIsTakenBackAtTheLastMomentLetsTheMusicGoOn) {
  ASSERT_TRUE(engine.play_music("town"));
  ASSERT_TRUE(engine.stop_music(next_beat));
  ASSERT_TRUE(engine.play_music("town", {.at = kBeatFrames - 100}));
  const Samples mix = rig.left(1s);
  EXPECT_THAT(mix, HasNoClick());
  EXPECT_EQ(mix[kBeatFrames + 240], kTown);
}

TEST_F(MusicEdge, MusicComesInOverWhatIsLeftOfAFadeOut) {
  ASSERT_TRUE(engine.play_music("town"));
  ASSERT_TRUE(engine.stop_music(1000, 1s));
  ASSERT_TRUE(engine.play_music("battle", {.at = 25'000}));
  const Samples mix = rig.left(2s);
  EXPECT_THAT(mix, HasNoClick());
  EXPECT_NEAR(mix[37'000], kTown / 4 + kBattle * kCentre, 1e-4);
  EXPECT_EQ(mix[49'000], kBattle);
}

TEST_F(MusicEdge, ACrossfadeGoesOnIntoWhatFollowsAShortBridge) {
  ASSERT_TRUE(engine.play_music("quiet"));
  ASSERT_TRUE(engine.play_music("fills", {.at = 1000, .fade = 1s, .bridge = "fill"}));
  const Samples mix = rig.left(1.5s);
  EXPECT_THAT(mix, HasNoClick());
  EXPECT_NEAR(mix[25'000], kFill * kCentre, 1e-4);
  EXPECT_EQ(mix[49'000], kFill);
}

TEST_F(MusicEdge, APlaylistFadesOutByTheEndOfItsPiece) {
  ASSERT_TRUE(engine.play_music("fills"));
  ASSERT_TRUE(engine.stop_music(6000, 1s));
  EXPECT_THAT(rig.left(1.5s), testing::AllOf(HasNoClick(), EndsInSilence()));
}

TEST_F(MusicEdge, ACrossfadeLateInAPlaylistsPieceLeavesNoGap) {
  ASSERT_TRUE(engine.play_music("fills"));
  ASSERT_TRUE(engine.play_music(add("", constant(kFill, 4)), {.at = 11'000, .fade = 1s, .equal_power = false}));
  EXPECT_THAT(rig.left(1s), Follows(constant(kFill, 1), 1e-5));
}

TEST_F(MusicEdge, ACrossfadeOnTheBeatBetweenTwoPiecesFadesOutTheSecond) {
  for (const int rate : {48'000, 44'100}) {
    Rig other;
    const Sound piece = other.load(constant(0.25F, 1, rate), {.rate = rate}, {.settings = {.tempo = tempo_of(60)}});
    ASSERT_TRUE(other.engine.set_playlist("list", {{piece}}));
    ASSERT_TRUE(other.engine.play_music(other.load(constant(0, 4))));
    ASSERT_TRUE(other.engine.push_music("list", {.at = 1000, .fade = 0s}));
    ASSERT_TRUE(other.engine.pop_music({MusicPoint::kBeat, 2000}, 0.5s));
    other.run_frames(2000);
    const Samples mix = other.left(2s);
    EXPECT_THAT(mix, HasNoClick());
    EXPECT_NEAR(mix[59'000], 0.125, 1e-3) << rate;
    EXPECT_NEAR(other.engine.song_clock().time().count(), 1 + 2000.0 / kRate, 1e-4) << rate;
  }
}

TEST_F(MusicEdge, APlaylistRampsOutWhenItIsStoppedBetweenTwoPieces) {
  ASSERT_TRUE(engine.play_music("fills"));
  ASSERT_TRUE(engine.stop_music(music_end));
  expect_silent_by(12'000);
}

TEST_F(MusicEdge, APushNearTheEndOfABridgeStillHasMusicToPopTo) {
  for (const Frame into : {6000, 11'900, 12'000}) {
    const Frame start = engine.earliest_frame();
    ASSERT_TRUE(engine.play_music("town", {.at = start, .fade = 0s, .bridge = "fill"}));
    ASSERT_TRUE(engine.push_music("battle", {.at = start + into}));
    ASSERT_TRUE(engine.pop_music(start + 60'000));
    EXPECT_EQ(rig.left(2.5s).back(), kTown) << into;
    ASSERT_TRUE(engine.stop_music({}, 0s));
  }
}

TEST_F(MusicEdge, APushAtTheEndOfAPlaylistsPieceComesBackToTheNext) {
  ASSERT_TRUE(engine.play_music("fills"));
  ASSERT_TRUE(engine.push_music("battle", {.at = music_end}));
  ASSERT_TRUE(engine.pop_music(30'000, 0s));
  EXPECT_EQ(rig.left(2s).back(), kFill);
}

TEST_F(MusicEdge, AStopLetsAPushedTrackFinishItsFade) {
  ASSERT_TRUE(engine.play_music("town"));
  ASSERT_TRUE(engine.push_music("quiet", {.at = 1000, .fade = 1s}));
  ASSERT_TRUE(engine.stop_music(2000, 1s));
  const Samples mix = rig.left(1.5s);
  EXPECT_GT(mix[3000], 0.9 * kTown);
  EXPECT_THAT(mix, EndsInSilence());
  EXPECT_TRUE(engine.music().empty());
}

TEST_F(MusicEdge, APushedTrackDoesNotOutlastTheNextChange) {
  ASSERT_TRUE(engine.play_music("town"));
  ASSERT_TRUE(engine.push_music("battle", {.at = 1000, .fade = 2s}));
  ASSERT_TRUE(engine.play_music("quiet", {.at = {MusicPoint::kBeat, 2000}}));
  rig.run_frames(1000 + kBeatFrames);
  EXPECT_LT(peak(rig.left(0.5s)), 1e-6);
}

TEST_F(MusicEdge, AStingerKeepsTheBeatOnWhichTheMusicChanges) {
  ASSERT_TRUE(engine.play_music("quiet"));
  ASSERT_TRUE(engine.push_music(add("", constant(0, 4)), {.at = 10'000, .fade = 0s}));
  ASSERT_TRUE(engine.play_stinger("fill", {MusicPoint::kBeat, 20'000}));
  ASSERT_TRUE(engine.pop_music({MusicPoint::kBeat, 20'000}));
  EXPECT_EQ(first_sound(rig.left(2s)), 10'000 + kBeatFrames);
}

TEST_F(MusicEdge, AStingerOnTheSeamOfAResampledLoopIsNotAFrameLate) {
  ASSERT_TRUE(engine.play_music(rig.load(constant(0, 1.5, 44'100), {.rate = 44'100}), {.tempo = tempo_of(120)}));
  ASSERT_TRUE(engine.play_stinger("fill", {MusicPoint::kBeat, 60'000}));
  EXPECT_EQ(first_sound(rig.left(2s)), 72'000);
}

TEST_F(MusicEdge, ACancelledStopIsForgotten) {
  ASSERT_TRUE(engine.play_music("town"));
  Ticket ticket;
  {
    const Batch later = engine.batch(1000);
    ticket = later.ticket();
    ASSERT_TRUE(engine.stop_music());
  }
  ASSERT_TRUE(engine.cancel(ticket));
  rig.run(10ms);
  ASSERT_EQ(engine.music().size(), 1);
  EXPECT_EQ(rig.left(2s).back(), kTown);
  EXPECT_TRUE(engine.music().front().endless);
}

}  // namespace
}  // namespace sori::test
