#include <cmath>
#include <filesystem>
#include <limits>
#include <random>

#include "files.hpp"
#include "support/memory_cap.hpp"
#include "support/temp_dir.hpp"

namespace sori::test {
namespace {

using namespace testing;

TEST(BadInput, WhatIsNotAudioDoesNotPassAsMp3OrAModule) {
  std::mt19937 random(1);
  std::vector<std::string> files = {std::string(100'000, '\0'), std::string(100'000, '\xFF'),
                                    file_bytes(SORI_SOURCE_DIR "/LICENSE"), "\xFF\xFE" + ramp_bytes(30'000),
                                    file_bytes(SORI_SOURCE_DIR "/src/codec/formats/flac.cpp")};
  for (const char* start : {"", "\xFF\xFB\x90", "\xFF\xD8\xFF\xE0", "\x89PNG\r\n"}) {
    std::string& file = files.emplace_back(start);
    while (file.size() < 70'000) file += le(random());
  }
  for (const std::string& file : files) EXPECT_THAT(refusal_of(file), StartsWith("sound.bin: it is not audio"));
  EXPECT_THAT(refusal_of(""), HasSubstr("empty"));
  EXPECT_THAT(refusal_of(be(24) + "ftypM4A "), HasSubstr("M4A"));
}

TEST(BadInput, APathThatIsNoFileSaysWhy) {
  const TempDir folder;
  EXPECT_EQ(open_decoder(folder / "gone.wav").error().message, folder / "gone.wav: No such file or directory");
  EXPECT_THAT(open_decoder(folder / "").error().message, HasSubstr("folder"));
  EXPECT_TRUE(open_decoder(folder.write("この子 블랙 Motörhead.wav", data_bytes("loop4.wav"))));
}

TEST(BadInput, AShapePastTheLimitsIsRefused) {
  const std::string data = wav_chunk("data", ramp_bytes(90));
  EXPECT_THAT(refusal_of(wav_file(wav_format(1, 9, 8000, 16) + data)), HasSubstr("9 channels"));
  EXPECT_THAT(refusal_of(wav_file(wav_format(1, 0, 8000, 16) + data)), HasSubstr("0 channels"));
  EXPECT_THAT(refusal_of(wav_file(wav_format(1, 1, 0, 16) + data)), HasSubstr("0 Hz"));
  EXPECT_THAT(refusal_of(wav_file(wav_format(0x161, 1, 8000, 16) + data)), HasSubstr("0x0161"));
}

TEST(BadInput, AnUnfinishedWavPlaysWhatWasWritten) {
  for (const std::uint32_t size : {0U, 0xFFFF'FFFFU, 0x7FFF'F000U}) {
    const auto decoder = open_bytes(wav_file(wav_format(1, 1, 8000, 16)) + "data" + le(size) + ramp_bytes(500));
    EXPECT_EQ(decoder->info().frames, 500);
  }
  const std::string tags = wav_chunk("LIST", "INFO" + wav_chunk("INAM", "nothing"));
  EXPECT_THAT(refusal_of(wav_file(wav_format(1, 1, 8000, 16) + wav_chunk("data", "") + tags)), HasSubstr("no audio"));
}

TEST(BadInput, AnAiffOrCafWithNoLengthPlaysToItsEnd) {
  std::string aiff = data_bytes("formats/pcm24.aiff");
  const Samples whole = decode_bytes(aiff);
  aiff.replace(4, 4, be(0)).replace(aiff.find("COMM") + 10, 4, be(0)).replace(aiff.find("SSND") + 4, 4, be(0));
  EXPECT_EQ(decode_bytes(aiff), whole);
  const std::string caf = data_bytes("formats/pcm16.caf");
  EXPECT_EQ(decode_bytes(std::string(caf).replace(caf.find("data") + 4, 8, be(UINT64_MAX, 8))), decode_bytes(caf));
}

TEST(BadInput, AVorbisFileCutByItsTimestampsLosesItsStartAndNotItsEnd) {
  const std::string sound = data_bytes("formats/sweep.ogg");
  const Samples whole = decode_bytes(sound);
  constexpr Frame kCut = 7000;
  std::vector<std::string> pages = ogg_pages(sound);
  for (std::string& page : std::span(pages).subspan(2)) {
    Frame granule = 0;
    page.copy(reinterpret_cast<char*>(&granule), 8, 6);
    page.replace(6, 8, le(granule - kCut, 8));
  }
  const auto decoder = open_bytes(ogg_file(pages));
  for (const Frame frame : {0, 500, 2000, 3000, 50'000, 0}) {
    ASSERT_TRUE(decoder->seek(frame));
    EXPECT_EQ(max_difference(read_frames(*decoder), frames_of(whole, 2, kCut + frame)), 0) << frame;
  }
}

TEST(BadInput, WavChunksMayLackPaddingOrComeInAnyOrder) {
  const std::string format = wav_format(1, 1, 8000, 16);
  const std::string data = wav_chunk("data", ramp_bytes(50));
  EXPECT_EQ(decode_bytes(wav_file(format + "note" + le(3) + "abc" + data)), decode_bytes(wav_file(data + format)));
}

TEST(BadInput, FloatsThatAreNotFiniteBecomeSilenceAndHugeOnesAreClamped) {
  const test::MemoryCap cap(32);
  const float samples[] = {0.5F, NAN, INFINITY, -INFINITY, 1e30F, -4};
  std::string data(reinterpret_cast<const char*>(samples), sizeof samples);
  for (const std::size_t frames : {6, 100}) {
    data.resize(frames * sizeof(float));
    Samples expected = {0.5F, 0, 0, 0, 32'768, -4};
    expected.resize(frames);
    EXPECT_EQ(decode_bytes(wav_file(wav_format(3, 1, 8000, 32) + wav_chunk("data", data))), expected);
  }
}

TEST(BadInput, AFlacTotalIsNotBelieved) {
  const std::string sound = data_bytes("formats/sweep.flac");
  const Samples whole = decode_bytes(sound);
  for (const std::uint32_t total : {0U, 100U, 0xFFFF'FFFFU}) {
    const auto decoder = open_bytes(std::string(sound).replace(22, 4, be(total)) + "TAG" + std::string(125, 'x'));
    ASSERT_TRUE(decoder->seek(40'000));
    EXPECT_EQ(max_difference(read_frames(*decoder), frames_of(whole, 2, 40'000)), 0) << total;
  }
}

TEST(BadInput, ACutFlacWarnsEvenWithoutATotal) {
  const std::string cut = data_bytes("formats/sweep.flac").replace(22, 4, be(0)).substr(0, 20'000);
  EXPECT_THAT(open_bytes(cut)->info().warnings, ElementsAre(HasSubstr("cut short")));
}

TEST(BadInput, AnOggLengthThatItsPacketsCannotHoldIsNotBelieved) {
  const std::string sound = data_bytes("formats/sweep.ogg");
  std::vector<std::string> pages = ogg_pages(sound);
  pages.back().replace(6, 8, le(std::uint64_t{1} << 31, 8));
  const Samples whole = decode_bytes(sound);
  const auto decoder = open_bytes(ogg_file(pages));
  ASSERT_THAT(decoder->info().frames, AllOf(Ge(132'300), Le(132'300 + 2048)));
  EXPECT_EQ(max_difference(read_frames(*decoder, 132'300), whole), 0);
}

TEST(BadInput, AudioAfterDamageKeepsItsPlace) {
  for (const std::string name : {"sweep.flac", "sweep.ogg", "sweep.opus", "sweep.mp3"}) {
    std::string bytes = data_bytes("formats/" + name);
    const Samples whole = decode_bytes(bytes);
    const auto frames = static_cast<Frame>(whole.size() / 2);
    bytes.replace(bytes.size() * 2 / 5, 1500, 1500, '\0');
    const auto decoder = open_bytes(bytes);
    const Samples damaged = read_frames(*decoder);
    ASSERT_EQ(damaged.size(), whole.size()) << name;
    EXPECT_GT(max_difference(damaged, whole), 0.1) << name;
    const Frame late = frames * 5 / 6;
    EXPECT_LT(max_difference(frames_of(damaged, 2, late), frames_of(whole, 2, late)), 1e-4) << name;
    for (Frame frame = frames / 4; frame < late; frame += frames / 23) {
      ASSERT_TRUE(decoder->seek(frame)) << name;
      const Samples rest = read_frames(*decoder);
      EXPECT_LT(max_difference(frames_of(rest, 2, late - frame), frames_of(whole, 2, late)), 1e-4) << name << frame;
    }
  }
}

TEST(BadInput, TheFuzzersInputsDoNoHarm) {
  for (const auto& entry : std::filesystem::directory_iterator(SORI_SOURCE_DIR "/tests/data/fuzz")) {
    const auto decoder = open_decoder(entry.path().string());
    if (!decoder) continue;
    const Frame reach = std::min<Frame>((*decoder)->info().frames, 100'000);
    for (const Frame frame : {Frame{0}, reach - 1, reach / 2}) {
      if (!(*decoder)->seek(frame)) continue;
      EXPECT_TRUE(std::isfinite(rms(read_frames(**decoder, 256)))) << entry.path();
    }
  }
}

TEST(OggFlac, ReadsAndSeeksAsTheSameFlacDoesOverThousandsOfPages) {
  const std::string flac = data_bytes("formats/sweep.flac");
  const std::string stream = "\177FLAC" + le(1, 2) + be(0, 2) + flac;
  constexpr std::size_t kBody = 51;
  std::vector<std::string> pages;
  for (std::size_t at = 0; at < stream.size(); at += kBody) {
    const std::string body = stream.substr(at, kBody);
    const int flags = at == 0 ? 2 : at + kBody >= stream.size() ? 4 : 0;
    pages.push_back("OggS" + be(flags, 2) + le(0, 8) + le(7) + le(pages.size()) + le(0) + le(1, 1) +
                    le(body.size(), 1) + body);
  }
  ASSERT_GT(pages.size(), 1024U);
  const std::string file = ogg_file(pages);
  const Samples whole = decode_bytes(flac);
  const auto decoder = open_bytes(file);
  for (const Frame frame : {0, 40'001, 77, 20'000}) {
    ASSERT_TRUE(decoder->seek(frame));
    EXPECT_EQ(max_difference(read_frames(*decoder), frames_of(whole, 2, frame)), 0) << frame;
  }
  EXPECT_THAT(decoder->info().warnings, IsEmpty());
  EXPECT_THAT(open_bytes(file.substr(0, file.size() / 2))->info().warnings, ElementsAre(HasSubstr("cut short")));
  EXPECT_THAT(open_bytes(file + file)->info().warnings, ElementsAre(HasSubstr("only the first")));
  EXPECT_THAT(refusal_of(file.substr(0, 40)), HasSubstr("cut short"));
}

TEST(Chain, AFileJoinedToItselfPlaysTwice) {
  const std::string once = data_bytes("formats/sweep.ogg");
  Samples twice = decode_bytes(once);
  const Samples second = twice;
  twice.insert(twice.end(), second.begin(), second.end());
  EXPECT_EQ(max_difference(decode_bytes(once + once), twice), 0);
}

TEST(Chain, AMonoLinkAmongStereoOnesPlaysOnBothSides) {
  const std::string mono = data_bytes("tags_len_plus1.ogg");
  const Samples alone = decode_bytes(mono);
  const auto decoder = open_bytes(mono + data_bytes("formats/sweep.ogg"));
  EXPECT_EQ(decoder->info().frames, 44'100 + 132'300);
  EXPECT_EQ(max_difference(read_frames(*decoder, 44'100), interleave({alone, alone})), 0);
}

TEST(Chain, AChangeOfRateEndsTheClipWithAWarning) {
  const AudioInfo ogg = open_bytes(data_bytes("formats/sweep.ogg") + data_bytes("chained.ogg"))->info();
  EXPECT_EQ(ogg.frames, 132'300);
  EXPECT_THAT(ogg.warnings, ElementsAre(HasSubstr("48000 Hz")));
  const AudioInfo mp3 = open_bytes(data_bytes("vbr_no_header.mp3") + data_bytes("gapless_lame.mp3"))->info();
  EXPECT_EQ(mp3.frames, 101'376);
  EXPECT_THAT(mp3.warnings, ElementsAre(HasSubstr("44100 Hz")));
}

/// A game's decoder that breaks every promise it can.
class WildDecoder final : public Decoder {
 public:
  explicit WildDecoder(AudioInfo info) : info_(std::move(info)) {}
  const AudioInfo& info() const override { return info_; }
  Result<std::size_t> read(std::span<float> out) override {
    std::ranges::fill(out, NAN);
    return out.size();
  }
  Result<> seek(Frame) override { return fail("it cannot seek"); }

 private:
  AudioInfo info_;
};

Result<std::unique_ptr<Decoder>> open_wild(const AudioInfo& info) {
  const Codec codec{[](auto start) { return start[0] == std::byte{'R'}; },
                    [&](auto) -> Result<std::unique_ptr<Decoder>> { return std::make_unique<WildDecoder>(info); }};
  return open_decoder(reader_of(data_bytes("loop4.wav")), "own.snd", std::span(&codec, 1));
}

TEST(GamesCodec, GoesFirstAndIsHeldToTheSamePromises) {
  const auto decoder = open_wild({.format = "own",
                                  .rate = 8000,
                                  .channels = 1,
                                  .frames = 3,
                                  .loop = LoopRegion{5, 2},
                                  .markers = {{2, "b\x1B\xFF"}, {9, "past"}, {1, "a"}}});
  ASSERT_TRUE(decoder);
  const AudioInfo& info = (*decoder)->info();
  EXPECT_FALSE(info.loop);
  EXPECT_THAT(info.warnings, ElementsAre(StartsWith("own.snd: its loop")));
  EXPECT_THAT(info.markers, ElementsAre(Marker{1, "a"}, Marker{2, "b \uFFFD"}));
  EXPECT_THAT(read_frames(**decoder), ElementsAre(0, 0, 0));
  EXPECT_EQ((*decoder)->seek(1).error().message, "own.snd: it cannot seek");

  EXPECT_FALSE(open_wild({.rate = 8000, .channels = 0, .frames = 3}));
  EXPECT_FALSE(open_wild({.rate = 8000, .channels = 1, .frames = kMaxClipFrames + 1}));
}

}  // namespace
}  // namespace sori::test
