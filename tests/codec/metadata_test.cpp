// Loops, markers and speakers.
#include <rapidcheck.h>

#include "base/text.hpp"
#include "codec/tags/comments.hpp"
#include "files.hpp"

namespace sori::test {
namespace {

using namespace testing;

/// A 10 s FLAC file at 1000 Hz with these comments.
AudioInfo tagged(const std::vector<std::string>& comments) {
  static const std::string plain = encode_bytes(".flac", {.rate = 1000, .channels = 1}, Samples(10'000));
  std::string block = le(0) + le(comments.size());
  for (const std::string& comment : comments) block += le(comment.size()) + comment;
  return open_bytes(std::string(plain).insert(42, be(4, 1) + be(block.size(), 3) + block))->info();
}

TEST(LoopTags, EverySpellingOrderAndNotationGivesTheSameLoop) {
  for (const auto& comments :
       std::vector<std::vector<std::string>>{{"LOOPSTART=1500", "LOOPLENGTH=2500"},
                                             {"LOOPLENGTH=2500", "LOOPSTART=1500"},
                                             {"LoopEnd=4000", "loopstart=1500"},
                                             {"LOOP_START=1500", "LOOP_END=4000"},
                                             {"loop-start= 1500 ", "Loop Length=2500\r\n"},
                                             {"LOOPSTART=1500", "LOOPEND=3999", "LOOPLENGTH=2500"},
                                             {"LOOPSTART=1500", "LOOPLENGTH=0", "LOOPEND=4000"},
                                             {"LOOP_BEGIN=1.5", "LOOP_END=4.0"},
                                             {"LOOPSTART=0:01.5", "LOOPEND=00:00:04"},
                                             {"LOOPSTART=00:00:01,500", "LOOPLENGTH=2.5s"},
                                             {"LOOPSTART=1500ms", "LOOPEND=4 s"},
                                             {"COMMENT=LOOPSTART=1500", "COMMENT=LOOPLENGTH=2500"}}) {
    const AudioInfo info = tagged(comments);
    EXPECT_EQ(info.loop, (LoopRegion{1500, 4000})) << comments[0];
    EXPECT_THAT(info.warnings, IsEmpty()) << comments[0];
  }
}

TEST(LoopTags, AMissingSideIsTheStartOrEndOfTheFile) {
  EXPECT_EQ(tagged({"LOOPSTART=1500"}).loop, (LoopRegion{1500, 10'000}));
  EXPECT_EQ(tagged({"LOOPEND=4000"}).loop, (LoopRegion{0, 4000}));
  EXPECT_FALSE(tagged({"TITLE=LOOPSTART=5"}).loop);
}

TEST(LoopTags, OneThatMakesNoSenseIsIgnoredWithAWarning) {
  for (const char* start : {"LOOPSTART=soon", "LOOPSTART=-5", "LOOPSTART=1,500", "LOOPSTART=4000", "LOOPSTART=inf"}) {
    const AudioInfo info = tagged({start, "LOOPEND=4000"});
    EXPECT_FALSE(info.loop) << start;
    EXPECT_THAT(info.warnings, ElementsAre(StartsWith("sound.bin: "))) << start;
  }
}

TEST(LoopTags, AreReadFromOpusAndFromUtf16Id3) {
  EXPECT_EQ(open_bytes(data_bytes("formats/sweep.opus"))->info().loop, (LoopRegion{4800, 14'400}));
  EXPECT_EQ(open_bytes(data_bytes("formats/sweep.mp3"))->info().loop, (LoopRegion{1000, 5000}));
}

TEST(Id3, EachVersionIsReadAndSteppedOverBeforeAnyFormat) {
  const std::string text = le(0, 1) + "LOOPSTART" + le(0, 1) + "700";
  for (const int version : {2, 3, 4}) {
    const std::string frame = version == 2 ? "TXX" + be(text.size(), 3) : "TXXX" + be(text.size()) + be(0, 2);
    std::string tag = "ID3" + le(version, 3) + be(0x100) + frame;
    tag += text;
    tag.resize(10 + 128);
    for (const char* name : {"formats/sweep.flac", "gapless_lame.mp3", "formats/sweep.ogg", "ext24.wav"}) {
      const auto decoder = open_bytes(tag + data_bytes(name));
      EXPECT_EQ(decoder->info().loop, (LoopRegion{700, decoder->info().frames})) << name;
      EXPECT_EQ(max_difference(read_frames(*decoder), decode_bytes(data_bytes(name))), 0) << name;
    }
  }
}

TEST(Markers, ChaptersComeInOrderOfTime) {
  EXPECT_THAT(tagged({"CHAPTER002NAME=후렴", "CHAPTER001=00:00:05.000", "chapter002=00:00:02.250"}).markers,
              ElementsAre(Marker{2250, "후렴"}, Marker{5000, ""}));
}

TEST(Markers, AiffHasMarkersAndASustainLoop) {
  const std::string marks = be(2, 2) + be(7, 2) + be(100) + "\2in" + be(0, 1) + be(3, 2) + be(900) + "\3out";
  const std::string instrument = be(0, 8) + be(1, 2) + be(7, 2) + be(3, 2) + be(0, 6);
  const AudioInfo info =
      open_bytes(data_bytes("formats/pcm24.aiff") + "MARK" + be(marks.size()) + marks + "INST" + be(20) + instrument)
          ->info();
  EXPECT_EQ(info.loop, (LoopRegion{100, 900}));
  EXPECT_THAT(info.markers, ElementsAre(Marker{100, "in"}, Marker{900, "out"}));
}

TEST(Markers, AnyBytesBecomePrintableAndStaySo) {
  EXPECT_EQ(printable("Motörhead 🎵"), "Motörhead 🎵");
  EXPECT_EQ(printable("\xC0\xAF\xED\xA0\x80\n"), "\uFFFD\uFFFD\uFFFD\uFFFD\uFFFD ");
  EXPECT_TRUE(rc::check([](const std::string& bytes) {
    const std::string text = printable(bytes);
    RC_ASSERT(printable(text) == text);
    RC_ASSERT(text.find_first_of("\n\r\x1B") == std::string::npos);
  }));
}

TEST(Markers, AChapterCommentKeepsAnyFrameAtAnyRate) {
  EXPECT_TRUE(rc::check([] {
    const int rate = *rc::gen::inRange(kMinClipRate, kMaxClipRate + 1);
    const Frame before_second = *rc::gen::inRange<Frame>(1, 5000) * rate - 1;
    const AudioInfo written{.rate = rate,
                            .channels = 1,
                            .markers = {{*rc::gen::inRange<Frame>(0, kMaxClipFrames), "a"}, {before_second, ""}}};
    codec::Comments comments;
    for (const std::string& comment : codec::comments_for(written)) comments.add(comment);
    AudioInfo read{.rate = rate, .channels = 1};
    comments.apply(read);
    RC_ASSERT(read.markers == written.markers);
  }));
}

TEST(Speakers, EachChannelComesOutInWavOrderWithItsMask) {
  for (const auto& [name, mask] : {std::pair{"tones_6.1.ogg", 0x70FU},
                                   {"tones_7.1.opus", 0x63FU},
                                   {"tones_2.1.flac", 0xBU},
                                   {"tones_4.0.aiff", 0x107U},
                                   {"tones_5.1_side.wav", 0x60FU}}) {
    const auto decoder = open_bytes(data_bytes(std::string("formats/") + name));
    const AudioInfo& info = decoder->info();
    EXPECT_EQ(info.speakers, mask) << name;
    const Samples samples = read_frames(*decoder);
    for (int i = 0; i < info.channels; ++i) {
      EXPECT_GT(fit_sine(channel(samples, i, info.channels), 40 + 20 * i, info.rate).sinad_db, 10) << name << " " << i;
    }
  }
}

}  // namespace
}  // namespace sori::test
