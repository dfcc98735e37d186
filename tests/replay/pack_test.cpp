#if SORI_WITH_ZIP

#include "sori/pack.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <thread>

#include "pack/pack_files.hpp"
#include "replay_files.hpp"
#include "sori/bank.hpp"
#include "sori/encoder.hpp"
#include "support/rig.hpp"

namespace sori::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class Pack : public testing::Test {
 protected:
  Pack() {
    std::filesystem::create_directories(files / "game/sfx");
    files.write_audio("game/sfx/tone.wav", sine(700, 0.3), 1);
    files.write_audio("game/hall.wav", noise(500, 2, 0.05F), 1);
    files.write_audio("game/long.wav", noise(2 * 3 * kRate, 3, 0.2F), 2);
    bank = files.write("game/sounds.json", fmt::format(R"({{ // With a comment.
      "buses": {{"hall": {{"effects": [{{"type": "convolution", "file": "hall.wav"}}]}}}},
      "sounds": {{"near": {{"file": "sfx\\tone.wav", "bus": "hall", "tags": "hall.wav"}},
                  "far": {{"file": "../tone.wav", "volume": 0.3}},
                  "whole": {{"file": "{}"}},
                  "long": {{"file": "long.wav", "stream": true}}}},
      "sfxList": [{{"id": "old", "clipName": "sfx/tone"}}]}})",
                                                       files / "ramp.wav"));
  }

  std::string timeline_for(std::string_view name) const {
    return files.write("timeline.json", fmt::format(R"({{"bank": "{}", "length": 0.6, "cues": [{{"play": "near"}},
      {{"play": "far"}}, {{"play": "whole", "volume": 0.1}}, {{"play": "old", "at": 0.1}}, {{"play": "long", "as": "l"}},
      {{"at": 0.2, "seek": "l", "to": 2.5}}, {{"at": 0.3, "stop": "tag:hall.wav"}}]}})",
                                                    name));
  }

  void write_zip(const std::map<std::string, std::string>& contents, bool deflate = false) const {
    std::vector<ArchiveEntry> entries;
    for (const auto& [name, text] : contents) {
      const auto bytes = std::as_bytes(std::span(text));
      entries.push_back({name, text.size(), [bytes] { return memory_reader(bytes); }, deflate});
    }
    ASSERT_EQ(message_of(write_archive(pack, entries, "", [](double) { return true; })), "");
  }

  TimelineFiles files;
  std::string bank;
  std::string pack = files / "out.zip";
};

TEST_F(Pack, ACueMayAddAnEffectWhoseFileIsInOne) {
  ASSERT_EQ(message_of(write_pack(bank, pack)), "");
  const std::string timeline = files.write("t.json", R"({"length": 0.1, "cues": [
      {"add_effect": "sfx", "type": "convolution", "file": "out.zip!/hall.wav"}]})");
  EXPECT_EQ(message_of(Timeline::open(timeline, {.output = Output::kOffline})), "");
}

TEST_F(Pack, PlaysAsTheLooseFilesDoOnceTheyAreGone) {
  const Samples loose = mix_of(timeline_for("game/sounds.json"));
  const auto summary = write_pack(bank, pack);
  ASSERT_EQ(message_of(summary), "");
  EXPECT_EQ(summary->audio_files, 5);
  for (const char* name : {"game", "tone.wav", "ramp.wav"}) std::filesystem::remove_all(files / name);
  EXPECT_GT(peak(loose), 0.1);
  EXPECT_TRUE(mix_of(timeline_for("out.zip")) == loose);
  EXPECT_EQ(message_of(proofread_bank(pack)), "");
}

TEST_F(Pack, IsTheSameEachTimeAndCanBePackedAgain) {
  ASSERT_TRUE(write_pack(bank, pack));
  ASSERT_TRUE(write_pack(bank, files / "second.zip"));
  EXPECT_TRUE(bytes_of(pack) == bytes_of(files / "second.zip"));
  ASSERT_EQ(message_of(write_pack(pack, files / "third.pak")), "");
  const Samples first = mix_of(timeline_for("out.zip"));
  EXPECT_TRUE(mix_of(timeline_for("third.pak")) == first);
}

TEST_F(Pack, EncodingKeepsLoopPointsAndImpulseResponses) {
  const auto looped = open_encoder(files / "game/sfx/tone.wav", {.rate = kRate, .channels = 1, .loop = {{100, 9000}}});
  ASSERT_TRUE((*looped)->write(sine(700, 0.3)) && (*looped)->finish());
  for (const auto& [encoding, format] : {std::pair(PackEncoding::kVorbis, "vorbis"), {PackEncoding::kFlac, "flac"}}) {
    const auto summary = write_pack(bank, pack, {.encoding = encoding});
    ASSERT_EQ(message_of(summary), "");
    EXPECT_EQ(summary->encoded, 4);
    Rig rig;
    ASSERT_EQ(message_of(load_bank(rig.engine, pack, {.read_audio = true})), "");
    const ClipInfo info = rig.engine.info(rig.engine.find_sound("near")).value_or(ClipInfo());
    EXPECT_EQ(info.format, format);
    EXPECT_EQ(info.frames, 14'400);
    EXPECT_EQ(info.loop, (LoopRegion{100, 9000}));
    EXPECT_TRUE(rig.engine.load(pack + "!/hall.wav"));
  }
}

TEST_F(Pack, FlacLeavesAloneWhatItWouldClip) {
  files.write_audio("loud.wav", constant(2, 0.01), 1);
  const std::string loud = files.write("loud.json", R"({"sounds": {"a": {"file": "loud.wav"}}})");
  EXPECT_EQ(write_pack(loud, pack, {.encoding = PackEncoding::kFlac})->encoded, 0);
}

TEST_F(Pack, LoadsThroughAGamesFileSystem) {
  struct OneFile : FileSystem {
    Result<std::unique_ptr<Reader>> open(std::string_view path) override {
      if (path != "assets/audio") return fail("not here");
      return memory_reader(std::as_bytes(std::span(bytes)));
    }
    std::string bytes;
  };
  ASSERT_TRUE(write_pack(bank, pack));
  const auto own = std::make_shared<OneFile>();
  own->bytes = bytes_of(pack);
  Rig rig({.files = own});
  ASSERT_EQ(message_of(load_bank(rig.engine, "assets/audio")), "");
  rig.engine.play("long");
  EXPECT_TRUE(rig.run(3s) == files.read_audio("game/long.wav"));
}

TEST_F(Pack, ServesSeveralThreadsAtOnce) {
  ASSERT_TRUE(write_pack(bank, pack));
  const std::string loose = bytes_of(files / "game/long.wav");
  PackFiles packs(native_file_system());
  std::vector<std::jthread> threads;
  for (std::size_t step : {7919, 104'729, 350'377, 999'331}) {
    threads.emplace_back([&, step] {
      const auto reader = packs.open(pack + "!/long.wav");
      ASSERT_TRUE(reader);
      for (std::size_t i = 0; i < 100; ++i) {
        const std::size_t offset = i * step % loose.size();
        std::string piece(70'000, '\0');
        piece.resize((*reader)->read(offset, std::as_writable_bytes(std::span(piece))).value_or(0));
        ASSERT_TRUE(piece == loose.substr(offset, 70'000));
      }
    });
  }
}

TEST_F(Pack, ANewEditionIsSeenByARunningEngine) {
  Rig rig;
  for (const float level : {0.25F, 0.5F}) {
    files.write_audio("game/sfx/tone.wav", constant(level, 0.1), 2);
    ASSERT_TRUE(write_pack(bank, pack));
    const Sound sound = rig.engine.load(pack + "!/sfx/tone.wav").value();
    rig.engine.play(sound);
    EXPECT_EQ(peak(rig.run(100ms)), level);
    rig.engine.unload(sound);
    rig.run(10ms);
  }
}

TEST_F(Pack, NamesNeverReachOutside) {
  for (const std::string& name : {std::string("../tone.wav"), files / "tone.wav", std::string("a/../../tone.wav"),
                                  std::string(R"(..\\tone.wav)")}) {
    write_zip({{"bank.json", fmt::format(R"({{"sounds": {{"a": {{"file": "{}"}}}}}})", name)}});
    EXPECT_THAT(message_of(proofread_bank(pack)), AllOf(HasSubstr("sounds.a.file"), HasSubstr("out of the pack")));
  }
  EXPECT_THAT(message_of(Rig().engine.load(pack + "!/../tone.wav")), HasSubstr("out of its pack"));
}

TEST_F(Pack, AFolderMayEndInTheSeparator) {
  std::filesystem::rename(files / "game", files / "Boom!");
  EXPECT_EQ(message_of(proofread_bank(files / "Boom!/sounds.json")), "");
}

TEST_F(Pack, ADeflatedZipStreamsToo) {
  write_zip({{"bank.json", R"({"sounds": {"a": {"file": "a.wav", "stream": true}}})"},
             {"a.wav", bytes_of(files / "game/long.wav")}},
            true);
  Rig rig;
  ASSERT_EQ(message_of(load_bank(rig.engine, pack)), "");
  rig.engine.play("a");
  EXPECT_TRUE(rig.run(3s) == files.read_audio("game/long.wav"));
}

TEST_F(Pack, DamageIsNamed) {
  ASSERT_TRUE(write_pack(bank, pack));
  std::string bytes = bytes_of(pack);
  EXPECT_THAT(message_of(proofread_bank(files.write("cut.zip", bytes.substr(0, bytes.size() / 2)))),
              AllOf(HasSubstr("cut.zip"), HasSubstr("cut short")));
  bytes[bytes.find("long.wav") + 500'000] ^= 1;
  EXPECT_THAT(message_of(proofread_bank(files.write("flipped.zip", bytes))),
              AllOf(HasSubstr("flipped.zip!/long.wav"), HasSubstr("checksum")));
  write_zip({{"other.json", "{}"}});
  EXPECT_THAT(message_of(proofread_bank(pack)), HasSubstr("bank.json: the pack has no such file"));
}

TEST_F(Pack, WhatIsPastItsLimitsIsRefusedByName) {
  write_zip({{"bank.json", R"({"sounds": {"a": {"file": "a.wav"}}})"}, {"a.wav", bytes_of(files / "tone.wav")}}, true);
  const std::string good = bytes_of(pack);
  // Changes a byte of the first file's entry in the ZIP's directory.
  const auto said_with = [&](std::size_t offset, char value) {
    std::string bytes = good;
    bytes[bytes.rfind("a.wav") - 46 + offset] = value;
    return message_of(proofread_bank(files.write("changed.zip", bytes)));
  };
  constexpr std::size_t kFlags = 8, kMethod = 10, kTopOfSize = 27;
  EXPECT_THAT(said_with(kFlags, 1), AllOf(HasSubstr("changed.zip!/a.wav"), HasSubstr("no password")));
  EXPECT_THAT(said_with(kMethod, 12), HasSubstr("other than Deflate"));
  EXPECT_THAT(said_with(kTopOfSize, 0x10), HasSubstr("limit of 256 MB"));
  EXPECT_THAT(said_with(kTopOfSize, 0x0F), HasSubstr("damaged"));
}

TEST_F(Pack, AFailureLeavesTheOutputAndTheInputsAlone) {
  files.write("out.zip", "precious");
  const auto count_files = [&] { return std::ranges::distance(std::filesystem::directory_iterator(files / "")); };
  const auto before = count_files();
  for (const double stop_at : {0.1, 0.5, 0.91}) {
    const auto go_on = [&](double done) { return done < stop_at; };
    EXPECT_THAT(message_of(write_pack(bank, pack, {PackEncoding::kFlac, {}, go_on})), HasSubstr("interrupted"));
  }
  EXPECT_THAT(message_of(write_pack(bank, bank)), HasSubstr("one of the files"));
  EXPECT_THAT(message_of(write_pack(bank, files / "tone.wav")), HasSubstr("one of the files"));
  EXPECT_THAT(message_of(write_pack(bank, files / "nowhere/out.zip")), HasSubstr("cannot write"));
  files.write("game/long.wav", "not audio");
  EXPECT_THAT(message_of(write_pack(bank, pack)), HasSubstr("sounds.long.file"));
  EXPECT_EQ(bytes_of(pack), "precious");
  EXPECT_EQ(count_files(), before);
}

}  // namespace
}  // namespace sori::test

#endif
