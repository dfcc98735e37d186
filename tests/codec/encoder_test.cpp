#include "sori/encoder.hpp"

#include <filesystem>

#include "codec/format_encoder.hpp"
#include "files.hpp"
#include "support/temp_dir.hpp"

namespace sori::test {
namespace {

using namespace testing;

TEST(Encode, EveryFormatKeepsLengthLoopMarkersAndChannelOrder) {
  for (const char* extension : {".wav", ".FLAC", ".ogg"}) {
    for (const auto& [channels, mask] :
         {std::pair{1, 0U}, {2, 0U}, {3, 0xBU}, {4, 0x33U}, {5, 0x37U}, {6, 0x60FU}, {7, 0x70FU}, {8, 0x63FU}}) {
      SCOPED_TRACE(extension + std::to_string(channels));
      const AudioInfo written{.rate = 44'100,
                              .channels = channels,
                              .speakers = mask,
                              .loop = LoopRegion{17, 9001},
                              .markers = {{0, "start"}, {4411, "후렴 = 2"}, {9000, ""}}};
      std::vector<Samples> tones(channels);
      for (int i = 0; i < channels; ++i) tones[i] = sine(40 + 20 * i, 0.25, written.rate);
      const auto decoder = open_bytes(encode_bytes(extension, written, interleave(tones)));
      const AudioInfo& info = decoder->info();
      EXPECT_EQ(info.frames, 11'025);
      EXPECT_EQ(info.speakers, mask);
      EXPECT_EQ(info.loop, written.loop);
      EXPECT_EQ(info.markers, written.markers);
      EXPECT_THAT(info.warnings, IsEmpty());
      const Samples samples = read_frames(*decoder);
      for (int i = 0; i < channels; ++i) {
        EXPECT_GT(fit_sine(channel(samples, i, channels), 40 + 20 * i, written.rate).sinad_db, 15) << i;
      }
    }
  }
}

TEST(Encode, WavAndFlacLoseNothing) {
  for (const char* name : {"formats/pcm_s16le.wav", "ext24.wav"}) {
    const auto decoder = open_bytes(data_bytes(name));
    const Samples samples = read_frames(*decoder);
    EXPECT_EQ(decode_bytes(encode_bytes(".wav", decoder->info(), samples)), samples);
    EXPECT_EQ(decode_bytes(encode_bytes(".flac", decoder->info(), samples)), samples);
  }
}

TEST(Encode, FlacClipsInsteadOfWrapping) {
  EXPECT_THAT(decode_bytes(encode_bytes(".flac", {.rate = 96'001, .channels = 1}, {2, -2})),
              ElementsAre(FloatNear(1, 1e-6F), -1));
}

TEST(Encode, OneFrameIsAFile) {
  for (const char* extension : {".wav", ".flac", ".ogg"}) {
    EXPECT_THAT(decode_bytes(encode_bytes(extension, {.rate = 44'100, .channels = 1}, {0.5F})), SizeIs(1)) << extension;
  }
}

TEST(Encode, AWavTooLargeForRiffBecomesRf64) {
  const TempDir folder;
  codec::OutputFile file;
  ASSERT_TRUE(file.open(folder / "large.wav"));
  const auto encoder = codec::start_wav(file, {.rate = 8000, .channels = 2, .loop = LoopRegion{1, 9}}, 1000);
  const Samples samples = noise(2000);
  ASSERT_TRUE((*encoder)->encode(samples) && (*encoder)->finish() && file.commit());
  const std::string bytes = file_bytes(folder / "large.wav");
  EXPECT_THAT(bytes, StartsWith("RF64"));
  EXPECT_EQ(open_bytes(bytes)->info().loop, (LoopRegion{1, 9}));
  EXPECT_EQ(decode_bytes(bytes), samples);
}

TEST(Encode, AnExistingFileStaysUnlessAllGoesWell) {
  for (const char* name : {"a.wav", "a.flac", "a.ogg"}) {
    const TempDir folder;
    const std::string path = folder.write(name, "precious");
    const AudioInfo info{.rate = 48'000, .channels = 2};
    EXPECT_TRUE((*open_encoder(path, info))->write(noise(20'000)));
    {
      const auto failed = open_encoder(path, info);
      EXPECT_THAT((*failed)->write(noise(3)).error().message, StartsWith(path));
      EXPECT_FALSE((*failed)->finish());
    }
    EXPECT_EQ(file_bytes(path), "precious");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder / ""), {}), 1);
  }
}

TEST(Encode, WhatCannotBeWrittenSaysWhy) {
  const TempDir folder;
  const AudioInfo info{.rate = 48'000, .channels = 2};
  EXPECT_THAT(open_encoder(folder / "a.mp3", info).error().message, HasSubstr("use .wav, .flac or .ogg"));
  EXPECT_THAT(open_encoder(folder / "no/a.wav", info).error().message, HasSubstr("a.wav: cannot write it: No such"));
  EXPECT_THAT(open_encoder(folder / "a.ogg", {.rate = 700'000, .channels = 2}).error().message, HasSubstr("700000 Hz"));
}

}  // namespace
}  // namespace sori::test
