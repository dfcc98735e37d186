#include <thread>

#include "bank/timeline_rig.hpp"
#include "score/score_rig.hpp"
#include "sori/bank.hpp"
#include "sori/encoder.hpp"

namespace sori::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* kScoreBank = R"({
  "buses": {"dialogue": {}, "music": {"duck": {"by": "dialogue", "volume": 0.25, "attack": 0.05, "release": 0.1}}},
  "sounds": {
    "town": {"file": "level.wav", "bpm": 480, "beats_per_bar": 3},
    "battle": {"file": "level.wav", "volume": 2, "tags": "war"},
    "jingle": {"file": "level.wav", "volume": 0.5, "loop": false},
    "speech": {"file": "silence.wav", "bus": "dialogue"}
  },
  "playlists": {"album": {"sounds": ["town", "battle"], "loop": false}},
  "snapshots": {"menu": {"buses": {"music": {"volume": 0.5}}, "fade": 0}},
  "scenes": {"town": {"music": "town"}, "war": {"music": "battle", "snapshot": "menu", "preload": "tag:war", "fade": 0},
             "file": {"music": "level.wav"}, "void": {"music": null, "fade": 0}}})";

class ScoreFiles : public TimelineRig {
 protected:
  ScoreFiles() { files.write_audio("silence.wav", constant(0, 1), 2); }

  static std::string keys(std::string_view more = R"("length": 2,)") {
    return fmt::format(R"("bank": {}, {})", kScoreBank, more);
  }
};

TEST_F(ScoreFiles, MusicChangesOnTheBarWithTheSameBitsAtAnyPull) {
  const char* cues = R"({"at": 0, "music": "silence.wav", "bpm": 480, "beats_per_bar": 3},
                        {"at": 0.001, "music": "town", "on": "bar", "fade": 0},
                        {"at": 0.4, "play": "speech"}, {"at": 1, "music": "album", "on": "beat", "fade": 0.3})";
  const Rendered out = render(cues, keys(""));
  EXPECT_EQ(first_sound(out.mix), 2 * 18'000);
  EXPECT_EQ(out.frames(), 3 * kRate);
  for (const int block : {1, 100, 4096, 1 << 20}) EXPECT_THAT(render(cues, keys(""), block).mix, Follows(out.mix, 0));
}

TEST_F(ScoreFiles, StreamsJoinSampleForSample) {
  const Samples whole = noise(200'002);
  files.write_audio("a.wav", std::span(whole).first(70'002), 2);
  files.write_audio("b.wav", std::span(whole).subspan(70'002), 2);
  const Rendered out = render(R"({"music": "a.wav", "stream": true},
                                 {"at": 0.1, "music": "b.wav", "stream": true, "on": "end", "fade": 0, "loop": false})");
  EXPECT_THAT(out.mix, Follows(whole, 0));
}

TEST_F(ScoreFiles, MusicChangesOnAMarker) {
  const AudioInfo info{.rate = kRate, .channels = 2, .markers = {{1000, "a"}, {30'011, "b"}}};
  const auto encoder = open_encoder(files / "marked.wav", info).value();
  ASSERT_TRUE(encoder->write(constant(0, 2)));
  ASSERT_TRUE(encoder->finish());
  const char* cues = R"({"music": "marked.wav"}, {"at": 0.1, "music": "town", "on": "marker"})";
  EXPECT_EQ(first_sound(render(cues, keys()).mix), 2 * 30'011);
}

TEST_F(ScoreFiles, StemsStayLockedThroughSilenceAndAPushAndJoinAsOne) {
  const Samples stem = noise(std::size_t{2} * kRate, 1, 0.25F);
  Samples opposite = stem;
  for (float& sample : opposite) sample = -sample;
  files.write_audio("a.wav", stem, 2);
  files.write_audio("b.wav", opposite, 2);
  const Rendered out =
      render(R"({"music": "stems", "stream": true}, {"at": 0.2, "set": "parameter:x", "value": 1, "fade": 0.1},
                                 {"at": 0.5, "push_music": "level.wav", "fade": 0.1}, {"at": 0.8, "pop_music": true, "fade": 0.1},
                                 {"at": 1.1, "music": "level.wav", "on": "end"})",
             R"("length": 1.5, "bank": {"sounds": {"stems": {"layers": ["a.wav",
                                 {"file": "b.wav", "curves": {"x": {"volume": [[0, 0], [1, 1]]}}}]}}},)");
  const auto part = [&](int from_ms, int to_ms) {
    return Samples(out.mix.begin() + from_ms * std::ptrdiff_t{96}, out.mix.begin() + to_ms * std::ptrdiff_t{96});
  };
  EXPECT_THAT(part(0, 200), Follows(Samples(stem.begin(), stem.begin() + 19'200), 0));
  EXPECT_LT(peak(part(320, 500)), 1e-6);
  EXPECT_LT(peak(part(910, 1300)), 1e-6);
  EXPECT_THAT(part(1300, 1500), Follows(constant(0.25F, 0.4), 0));
}

TEST_F(ScoreFiles, AnEditTakesADuckAwayAndChangesASnapshot) {
  Rig rig;
  const auto write_bank = [&](std::string_view duck, double volume) {
    return files.write("bank.json", fmt::format(R"({{"buses": {{"music": {{{}}}}},
        "snapshots": {{"menu": {{"buses": {{"music": {{"volume": {}}}}}, "fade": 0}}}}}})",
                                                duck, volume));
  };
  ASSERT_TRUE(load_bank(rig.engine, write_bank(R"("duck": {"by": "sfx"})", 0.5), {.watch = true}));
  ASSERT_TRUE(rig.engine.play_music(files / "level.wav"));
  ASSERT_TRUE(rig.engine.start_snapshot("menu"));
  rig.engine.play(files / "silence.wav", {.loop = true});
  EXPECT_EQ(rig.left(1s).back(), 0.25F / 8);
  write_bank("", 2);
  while (std::ranges::count(rig.notifications(), Notification::Kind::kReloaded, &Notification::kind) == 0) {
    ASSERT_THAT(rig.log(), testing::IsEmpty());
    std::this_thread::sleep_for(5ms);
  }
  EXPECT_EQ(rig.left(1s).back(), 0.5F);
}

TEST_F(ScoreFiles, ABankDucksABus) {
  const Rendered out = render(R"({"music": "town"}, {"at": 0.5, "play": "speech"})", keys());
  EXPECT_FLOAT_EQ(out.at(0.5), 0.25F);
  EXPECT_EQ(out.at(0.56), 0.0625F);
  EXPECT_EQ(out.at(1.11), 0.25F);
}

TEST_F(ScoreFiles, ScenesAndSnapshotsChangeOver) {
  const Rendered out =
      render(R"({"scene": "file"}, {"at": 0.2, "snapshot": "menu"}, {"at": 0.4, "stop_snapshot": "menu"},
                                 {"at": 0.6, "scene": "war"}, {"at": 0.8, "scene": "town", "fade": 0.1},
                                 {"at": 1, "scene": "void"})",
             keys(""));
  EXPECT_THAT((std::array{out.at(0), out.at(0.3), out.at(0.5), out.at(0.7), out.at(0.95)}),
              ElementsAre(0.25F, 0.125F, 0.25F, 0.25F, 0.25F));
  EXPECT_EQ(out.frames(), kRate + 240);
}

TEST_F(ScoreFiles, ANameFollowsATrackThatIsAskedForTwice) {
  const Rendered out = render(R"({"music": "town"}, {"at": 0.25, "music": "town", "as": "theme"},
                                 {"at": 0.5, "report": "theme"}, {"at": 0.6, "push_music": "battle", "fade": 0},
                                 {"at": 0.9, "stinger": "speech"}, {"at": 1, "pop_music": true, "fade": 0},
                                 {"at": 1.1, "report": "theme"}, {"at": 1.2, "stop_music": true, "fade": 0},
                                 {"at": 1.5, "report": "theme"})",
                              keys());
  EXPECT_THAT(out.reports, ElementsAre("theme playing 0.500", "theme playing 0.700", "theme stopped 0.800"));
}

TEST_F(ScoreFiles, ATimelineEndsWithItsMusicOrSaysWhyNot) {
  EXPECT_EQ(render(R"({"music": "jingle"})", keys("")).frames(), kRate);
  EXPECT_EQ(render(R"({"music": "town"}, {"at": 0.1, "music": null, "on": "end", "fade": 0.5})", keys("")).frames(),
            72'000);
  EXPECT_THAT(attempt(R"({"scene": "town"})", keys("")).error, HasSubstr("never ends, because it loops"));
  EXPECT_THAT(attempt(R"({"music": "town"}, {"push_music": "jingle"})", keys("")).error, HasSubstr("never popped"));
}

TEST_F(ScoreFiles, AStopOnABarEndsTheTimelineThereAtAnyPull) {
  for (const int block : {1, 61, 128, 5000}) {
    const Rendered out = render(R"({"music": "town"}, {"at": 0.1, "stop_music": true, "on": "bar"})", keys(""), block);
    EXPECT_EQ(out.frames(), 18'000) << block;
  }
}

TEST_F(ScoreFiles, MistakesAreNamed) {
  const std::pair<const char*, const char*> cues[] = {{R"({"music": "batle"})", R"(did you mean "battle")"},
                                                      {R"({"music": "town", "on": "bars"})", "bars"},
                                                      {R"({"scene": "twon"})", R"(did you mean "town")"},
                                                      {R"({"snapshot": "x"})", "no snapshot is named"},
                                                      {R"({"stinger": "town", "bridge": "town"})", "bridge"}};
  for (const auto& [cue, cause] : cues) EXPECT_THAT(attempt(cue, keys()).error, HasSubstr(cause));
  const std::pair<const char*, const char*> banks[] = {
      {R"("buses": {"music": {"duck": {"by": "master"}}})", "would duck itself"},
      {R"("buses": {"music": {"duck": {"by": "sxf"}}})", R"(did you mean "sfx")"},
      {R"("sounds": {"a": {"file": "level.wav", "beats_per_bar": 3}})", R"(needs a "bpm")"},
      {R"("playlists": {"a": {"sounds": []}})", "at least one sound"},
      {R"("scenes": {"a": {"music": "b"}})", "no sound, playlist or file"}};
  for (const auto& [bank, cause] : banks) {
    EXPECT_THAT(attempt("", fmt::format(R"("bank": {{{}}},)", bank)).error, HasSubstr(cause));
  }
}

TEST_F(ScoreFiles, ALoadedBankGivesTheEngineItsScenes) {
  Rig rig;
  ASSERT_TRUE(load_bank(rig.engine, files.write("bank.json", kScoreBank)));
  ASSERT_TRUE(rig.engine.enter_scene("town"));
  rig.run_frames(1000);
  ASSERT_TRUE(rig.engine.play_music("jingle", {.at = next_bar}));
  const Samples mix = rig.left(2s);
  EXPECT_EQ(mix[17'000 - 241], 0.25F);
  EXPECT_EQ(mix[17'000], 0.125F);
  EXPECT_THAT(mix, EndsInSilence());
}

}  // namespace
}  // namespace sori::test
