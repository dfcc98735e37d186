#include <cstring>
#include <map>

#include "capi/c_rig.hpp"

namespace sori::test {
namespace {

TEST_F(CApi, LoadsFilesAndUnloadsThem) {
  const TempDir folder;
  const std::string path = folder.write("coin.wav", wav_file());
  sori_load_options options = sori_load_options_defaults();
  options.id = "coin";
  options.hold = SORI_HOLD_STREAMED;
  options.settings.play.loop_count = 0;
  const sori_sound coin = sori_load(audio, path.c_str(), &options, &error);
  EXPECT_EQ(error, nullptr);
  EXPECT_EQ(sori_find_sound(audio, "coin"), coin);
  EXPECT_TRUE(sori_prepare(audio, coin, 0.05, nullptr));
  sori_sound_info info;
  ASSERT_TRUE(sori_get_sound_info(audio, coin, &info));
  EXPECT_THAT(std::tuple(info.length, info.frames, info.rate, info.channels), testing::FieldsAre(0.1, 4800, kRate, 1));
  sori_play_named(audio, "coin", nullptr);
  EXPECT_THAT(level(), About(kWavLevel));
  sori_unload(audio, coin);
  EXPECT_EQ(level(), 0);
  EXPECT_EQ(sori_get_load_state(audio, coin), SORI_LOAD_UNLOADED);
  EXPECT_FALSE(sori_get_sound_info(audio, coin, &info));
}

TEST_F(CApi, LoadsFromMemoryAndIsConfigured) {
  const std::string file = wav_file();
  const std::vector<std::int16_t> samples(4800, 16384);
  sori_sound_settings settings = sori_sound_settings_defaults();
  settings.play.volume = 0.5F;
  settings.play.loop = 1;
  for (const sori_sound sound : {sori_load_memory(audio, file.data(), file.size(), nullptr, nullptr),
                                 sori_load_pcm16(audio, samples.data(), samples.size(), kRate, 1, nullptr, nullptr)}) {
    sori_configure(audio, sound, &settings);
    play(sound);
    EXPECT_THAT(level(), About(kWavLevel / 2));
    sori_stop(audio, sound, 0, SORI_NOW);
  }
}

TEST_F(CApi, LoadsInTheBackground) {
  const TempDir folder;
  const sori_tag tag = sori_get_tag(audio, "level");
  const sori_sound coin = sori_declare(audio, folder.write("coin.wav", wav_file()).c_str(), nullptr);
  EXPECT_EQ(sori_get_load_state(audio, coin), SORI_LOAD_IDLE);
  sori_add_to_tag(audio, tag, coin);
  sori_progress progress;
  EXPECT_FALSE(sori_get_progress(audio, tag, &progress));
  sori_add_to_tag(audio, tag, sori_load_async(audio, (folder / "none.wav").c_str(), nullptr));
  sori_preload(audio, tag);
  play(coin, [](auto& options) { options.loop = 1; });
  EXPECT_THAT(level(), About(kWavLevel));
  EXPECT_TRUE(sori_get_progress(audio, tag, &progress));
  EXPECT_THAT(progress, testing::FieldsAre(1, 1, 2));
  std::map<sori_note_kind, std::string> texts;
  for (sori_notification note; sori_poll(audio, &note) != 0;) texts[note.kind] = note.text;
  EXPECT_THAT(texts[SORI_NOTE_LOAD_FAILED], HasSubstr("none.wav"));
  sori_unload(audio, tag);
  EXPECT_EQ(level(), 0);
  restart();  // A loader's thread writes the log until then.
  EXPECT_THAT(take_log(), ElementsAre(HasSubstr("none.wav")));
}

TEST_F(CApi, PlaysABankAndItsPack) {
  if (!SORI_WITH_ZIP) GTEST_SKIP() << "this build has no libzip";
  const TempDir folder;
  folder.write("coin.wav", wav_file());
  const std::string text = folder.write("sounds.json", kCoinBank);
  const std::string pack = folder / "sounds.zip";
  const sori_pack_options options{.encoding = SORI_PACK_KEEP};
  ASSERT_TRUE(sori_write_pack(text.c_str(), pack.c_str(), &options, &error)) << message();
  for (const std::string& path : {text, pack}) {
    const sori_bank bank = sori_load_bank(audio, path.c_str(), nullptr, nullptr);
    sori_play_named(audio, "coin", nullptr);
    EXPECT_THAT(level(), About(kWavLevel));
    sori_unload_bank(audio, bank);
    sori_unload_bank(audio, bank);
    EXPECT_EQ(level(), 0);
  }
}

TEST_F(CApi, ReadsBanksAndAudioThroughFileCallbacksThatGiveLittleAtATime) {
  static struct {
    std::map<std::string, std::string> files{{"sounds.json", kCoinBank}, {"coin.wav", wav_file()}};
    std::atomic<int> open{0};
  } archive;
  const sori_files files{.open = [](void*, const char* path, void** file, std::uint64_t* size) -> sori_bool {
                           const auto found = archive.files.find(path);
                           if (found == archive.files.end()) return 0;
                           *file = &found->second;
                           *size = found->second.size();
                           return ++archive.open;
                         },
                         .read =
                             [](void*, void* file, std::uint64_t offset, void* out, std::uint64_t count) {
                               const std::uint64_t some = std::min<std::uint64_t>(count, 7);
                               std::memcpy(out, static_cast<std::string*>(file)->data() + offset, some);
                               return static_cast<std::int64_t>(some);
                             },
                         .close = [](void* user, void*) { --*static_cast<std::atomic<int>*>(user); },
                         .user = &archive.open};
  restart([&](auto& config) { config.files = files; });
  EXPECT_NE(sori_load_bank(audio, "sounds.json", nullptr, &error), 0U) << message();
  sori_play_named(audio, "coin", nullptr);
  EXPECT_THAT(level(), About(kWavLevel));
  EXPECT_EQ(sori_load(audio, "none.wav", nullptr, &error), 0U);
  EXPECT_EQ(message(), "none.wav: the game's open callback could not open it");
  restart();
  EXPECT_EQ(archive.open, 0);
}

TEST_F(CApi, ParametersAndSwitchesSteerABank) {
  const TempDir folder;
  folder.write("coin.wav", wav_file());
  const std::string bank =
      folder.write("sounds.json", R"({"sounds": {"step": {"loop": true, "switch": "surface", "default": "stone",
      "cases": {"stone": "coin.wav", "grass": {"file": "coin.wav", "volume": 0.5}},
      "curves": {"speed": {"volume": [[0, 0], [1, 1]]}}}}})");
  ASSERT_NE(sori_load_bank(audio, bank.c_str(), nullptr, &error), 0U) << message();
  sori_set_switch(audio, "surface", "grass", SORI_NOW);
  sori_set_parameter(audio, "speed", 1, 0, SORI_NOW);
  const sori_voice voice = sori_play_named(audio, "step", nullptr);
  EXPECT_THAT(level(), About(kWavLevel / 2));
  sori_set_voice_parameter(audio, voice, "speed", 0, 0, SORI_NOW);
  EXPECT_EQ(level(), 0);
  EXPECT_EQ(sori_get_parameter(audio, "speed", 0), 1);
  EXPECT_EQ(sori_get_parameter(audio, "speed", voice), 0);
}

TEST_F(CApi, AQueuePlaysWhatWasPushedEvenOnceItIsDestroyed) {
  sori_queue* const queue = sori_queue_create(kRate, 1, 2, nullptr);
  const Samples first = constant(0.25F, 0.2);
  const std::vector<std::int16_t> second(9600, 16384);
  EXPECT_EQ(sori_queue_push(queue, first.data(), 9600), 9600U);
  EXPECT_EQ(sori_queue_push16(queue, second.data(), 9600), 9600U);
  EXPECT_EQ(sori_queue_frames(queue), 19'200);
  const sori_voice voice = sori_play_queue(audio, queue, nullptr);
  sori_queue_destroy(queue);
  EXPECT_THAT(level(), About(kWavLevel / 2));
  EXPECT_THAT(level(), About(kWavLevel));
  EXPECT_EQ(level(), 0);
  EXPECT_EQ(sori_get_state(audio, voice), SORI_VOICE_STOPPED);
}

TEST_F(CApi, AClosedQueueEndsItsVoice) {
  sori_queue* const queue = sori_queue_create(kRate, 1, 1, nullptr);
  const sori_voice voice = sori_play_queue(audio, queue, nullptr);
  run(0.1);
  EXPECT_NE(sori_get_state(audio, voice), SORI_VOICE_STOPPED);
  sori_queue_close(queue);
  run(0.1);
  EXPECT_EQ(sori_get_state(audio, voice), SORI_VOICE_STOPPED);
  sori_queue_destroy(queue);
}

}  // namespace
}  // namespace sori::test
