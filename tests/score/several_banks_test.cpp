#include <thread>

#include "bank/timeline_rig.hpp"
#include "score/score_rig.hpp"
#include "sori/bank.hpp"

namespace sori::test {
namespace {

constexpr const char* kCommonBank = R"({
  "buses": {"music": {"effects": {"type": "high_pass", "bypass": true}}},
  "sounds": {"theme": {"file": "level.wav", "tags": "common"}, "door": {"file": "tone.wav"}},
  "playlists": {"radio": {"sounds": ["theme"]}},
  "snapshots": {"menu": {"buses": {"music": {"volume": 0.5}}, "fade": 0}}})";

constexpr const char* kLevelBank = R"({
  "sounds": {"boss": {"file": "level.wav", "volume": 2}},
  "playlists": {"fight": {"sounds": ["theme", "boss"]}},
  "snapshots": {"thin": {"buses": {"music": {"effects": {"high_pass": {"frequency": 900, "bypass": false}}}}, "fade": 0}},
  "scenes": {"hall": {"music": "theme", "snapshot": "menu", "preload": ["door", "tag:common"]},
             "car": {"music": "radio", "snapshot": "thin"}}})";

class SeveralBanks : public TimelineRig {
 protected:
  Bank load(const char* name, const char* text, const BankOptions& options = {}) {
    return load_bank(engine, files.write(name, text), options).value();
  }

  Notification await_reload() {
    for (;; std::this_thread::sleep_for(5ms)) {
      for (const Notification& news : rig.notifications()) {
        if (news.kind == Notification::Kind::kReloaded || news.kind == Notification::Kind::kReloadFailed) return news;
      }
    }
  }

  Rig rig;
  Engine& engine = rig.engine;
};

TEST_F(SeveralBanks, ALaterOneNamesWhatAnEarlierOneHas) {
  EXPECT_FALSE(load_bank(engine, files.write("level.json", kLevelBank)));
  load("common.json", kCommonBank);
  load("level.json", kLevelBank);
  ASSERT_TRUE(engine.enter_scene("hall"));
  EXPECT_EQ(rig.left(100ms).back(), 0.125F);
  EXPECT_EQ(engine.load_state(engine.find_sound("door")), LoadState::kReady);
  ASSERT_TRUE(engine.play_music("fight", {.fade = 0s}));
  EXPECT_EQ(rig.left(500ms).back(), 0.125F);
  EXPECT_EQ(rig.left(1s).back(), 0.25F);
}

TEST_F(SeveralBanks, AnUnloadTakesItsScenesPlaylistsAndSnapshotsAway) {
  load("common.json", kCommonBank);
  const Bank level = load("level.json", kLevelBank);
  ASSERT_TRUE(engine.enter_scene("car"));
  EXPECT_NEAR(rig.left(200ms).back(), 0, 1e-4);
  unload_bank(engine, level);
  EXPECT_EQ(rig.left(200ms).back(), 0.25F);
  EXPECT_FALSE(engine.enter_scene("hall"));
  EXPECT_FALSE(engine.start_snapshot("thin"));
  EXPECT_FALSE(engine.play_music("fight"));
}

TEST_F(SeveralBanks, ANameGoesBackToTheBankThatIsLeft) {
  const Bank first = load("common.json", kCommonBank);
  load("common.json", kCommonBank);
  unload_bank(engine, first);
  const Bank over = load("over.json", R"({"snapshots": {"menu": {"buses": {"music": {"volume": 2}}, "fade": 0}}})");
  ASSERT_TRUE(engine.play_music("radio"));
  ASSERT_TRUE(engine.start_snapshot("menu"));
  EXPECT_EQ(rig.left(100ms).back(), 0.5F);
  unload_bank(engine, over);
  EXPECT_EQ(rig.left(100ms).back(), 0.125F);
}

TEST_F(SeveralBanks, APlaylistSkipsASoundWhileItsBankIsAway) {
  const Bank common = load("common.json", kCommonBank);
  load("level.json", kLevelBank);
  unload_bank(engine, common);
  ASSERT_TRUE(engine.play_music("fight"));
  EXPECT_THAT(rig.left(1.5s), Follows(constant(0.5F, 1.5), 0));
  load("common.json", kCommonBank);
  EXPECT_EQ(rig.left(2s).back(), 0.25F);
}

TEST_F(SeveralBanks, AnEditDropsWhatItLeavesOutAndCannotLeanOnItsOldSelf) {
  const Bank common = load("common.json", kCommonBank, {.watch = true});
  files.write("common.json", R"({"playlists": {"radio": {"sounds": ["theme"]}}})");
  EXPECT_THAT(await_reload().text, testing::HasSubstr(R"(no sound is named "theme")"));
  files.write("common.json", R"({"scenes": {"calm": {}}})");
  EXPECT_EQ(await_reload().kind, Notification::Kind::kReloaded);
  EXPECT_FALSE(engine.start_snapshot("menu"));
  EXPECT_TRUE(engine.enter_scene("calm"));
  unload_bank(engine, common);
  EXPECT_FALSE(engine.enter_scene("calm"));
}

TEST_F(SeveralBanks, ATimelinesScenesAndPlaylistsOutlastAnUnload) {
  const std::string keys = fmt::format(R"("length": 1, "bank": [{}, {}],)", kCommonBank, kLevelBank);
  const Rendered out = render(R"({"unload": "theme"}, {"at": 0.1, "load": "theme"}, {"at": 0.2, "music": "radio"},
                                 {"at": 0.4, "unload": "theme"}, {"at": 0.6, "scene": "hall"})",
                              keys);
  const Samples mix = channel(out.mix, 0, 2);
  EXPECT_EQ(mix[14'400], 0.25F);
  EXPECT_EQ(mix[24'000], 0);
  EXPECT_EQ(mix[40'000], 0.125F);
}

TEST_F(SeveralBanks, AnUnloadOfAPlaylistsNextPieceActsOnItsFrame) {
  const std::string keys = fmt::format(R"("length": 1.5, "bank": [{}, {}],)", kCommonBank, kLevelBank);
  const char* cues = R"({"music": "fight"}, {"at": 0.98, "unload": "boss"})";
  const Samples mix = channel(render(cues, keys).mix, 0, 2);
  EXPECT_THAT(mix, Follows(constant(0.25F, 1.5), 0));
  EXPECT_THAT(channel(render(cues, keys, 7).mix, 0, 2), Follows(mix, 0));
}

}  // namespace
}  // namespace sori::test
