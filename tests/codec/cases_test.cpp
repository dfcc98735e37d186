// Files that other engines got wrong.
#include "files.hpp"

namespace sori::test {
namespace {

using namespace testing;

void expect_ramp(const std::string& name, int frames) {
  Samples ramp(frames);
  for (int i = 0; i < frames; ++i) ramp[i] = static_cast<float>(i) / 32'768;
  EXPECT_EQ(decode_bytes(data_bytes(name)), ramp);
}

TEST(Cases, ALoopOfFourFramesIsTheWholeFile) {
  const auto decoder = open_bytes(data_bytes("loop4.wav"));
  EXPECT_EQ(decoder->info().loop, (LoopRegion{0, 4}));
  std::vector<std::int16_t> samples(4);
  for (int pass = 0; pass < 2; ++pass) {
    EXPECT_EQ(decoder->read_16(samples), 4U);
    EXPECT_THAT(samples, ElementsAre(24'000, 18'000, 12'000, 6000));
    ASSERT_TRUE(decoder->seek(0));
  }
}

TEST(Cases, ASamplerLoopIncludesItsLastFrame) {
  EXPECT_EQ(open_bytes(data_bytes("smpl_100_199.wav"))->info().loop, (LoopRegion{100, 200}));
  expect_ramp("smpl_100_199.wav", 1000);
}

TEST(Cases, ALoopOneFramePastTheEndIsShortenedQuietly) {
  const AudioInfo info = open_bytes(data_bytes("tags_len_plus1.ogg"))->info();
  EXPECT_EQ(info.loop, (LoopRegion{4400, 44'100}));
  EXPECT_THAT(info.warnings, IsEmpty());
}

TEST(Cases, Extensible24BitWithAnOddLengthIsWhole) { expect_ramp("ext24.wav", 999); }

TEST(Cases, OddChunksBeforeTheAudioAreSteppedOver) { expect_ramp("bext_odd_junk.wav", 1000); }

TEST(Cases, AWavWithNoFramesSaysSo) { EXPECT_EQ(refusal_of(data_bytes("empty.wav")), "sound.bin: it has no audio"); }

TEST(Cases, LengthsAreExact) {
  for (const auto& [name, frames] :
       {std::pair{"gapless_lame.mp3", 44'100}, {"vbr_no_header.mp3", 101'376}, {"chained.ogg", 200'006}}) {
    const auto decoder = open_bytes(data_bytes(name));
    EXPECT_EQ(decoder->info().frames, frames) << name;
    EXPECT_THAT(decoder->info().warnings, IsEmpty()) << name;
    const Samples samples = read_frames(*decoder);
    EXPECT_GT(rms(frames_of(samples, decoder->info().channels, frames - 3000, 1000)), 0.1) << name;
  }
}

TEST(Cases, ACutOggPlaysWhatIsThereAndWarns) {
  const auto decoder = open_bytes(data_bytes("truncated.ogg"));
  EXPECT_THAT(decoder->info().warnings, ElementsAre(StartsWith("sound.bin: it is cut short")));
  const Samples samples = read_frames(*decoder);
  EXPECT_GT(rms(frames_of(samples, 2, decoder->info().frames - 100)), 0.1);
}

TEST(Cases, VorbisSurroundComesOutInWavOrder) {
  const auto decoder = open_bytes(data_bytes("surround51.ogg"));
  EXPECT_EQ(decoder->info().speakers, 0x3FU);
  const Samples samples = read_frames(*decoder);
  int index = 0;
  for (const double hz : {300, 500, 700, 60, 1100, 1300}) {
    EXPECT_GT(fit_sine(channel(samples, index++, 6), hz).sinad_db, 15) << hz;
  }
}

}  // namespace
}  // namespace sori::test
