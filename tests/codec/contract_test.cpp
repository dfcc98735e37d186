// What every format promises.
#include <rapidcheck.h>

#include <algorithm>
#include <cctype>

#include "codec/open.hpp"
#include "files.hpp"

namespace sori::test {
namespace {

using namespace testing;

/// Counts the bytes read, and fails or comes up short once told to.
class UnsteadyReader final : public Reader {
 public:
  struct Control {
    std::uint64_t bytes_read = 0;
    bool failing = false;
    bool emptied = false;
  };

  UnsteadyReader(std::string bytes, Control& control) : inner_(reader_of(std::move(bytes))), control_(control) {}

  std::uint64_t size() const override { return inner_->size(); }

  Result<std::size_t> read(std::uint64_t offset, std::span<std::byte> out) override {
    if (control_.failing) return fail("the disk is gone");
    if (control_.emptied) return 0;
    control_.bytes_read += out.size();
    return inner_->read(offset, out);
  }

 private:
  std::unique_ptr<Reader> inner_;
  Control& control_;
};

struct Fixture {
  std::string name;
  std::string format;
  bool fits_16_bits;
};

void PrintTo(const Fixture& fixture, std::ostream* out) { *out << fixture.name; }

class EveryFormat : public TestWithParam<Fixture> {
 protected:
  const std::string bytes = data_bytes(GetParam().name);
  const std::unique_ptr<Decoder> decoder = open_bytes(bytes);
  const AudioInfo& info = decoder->info();
};

TEST_P(EveryFormat, IsToldByContentAndDeliversItsLength) {
  EXPECT_EQ(info.format, GetParam().format);
  EXPECT_EQ(info.fits_16_bits, GetParam().fits_16_bits);
  const Samples whole = read_frames(*decoder);
  EXPECT_EQ(std::ssize(whole), info.frames * info.channels);
  EXPECT_GT(rms(whole), 0.1);
  EXPECT_THAT(read_frames(*decoder), IsEmpty());

  std::vector<std::int16_t> integers(whole.size());
  ASSERT_TRUE(decoder->seek(0));
  EXPECT_EQ(decoder->read_16(integers), static_cast<std::size_t>(info.frames));
  Samples scaled(whole.size());
  std::ranges::transform(integers, scaled.begin(), [](float sample) { return sample / 32'768; });
  EXPECT_LE(max_difference(scaled, whole), info.fits_16_bits ? 0 : 0.5 / 32'768);
}

TEST_P(EveryFormat, SeeksGiveTheSameSamplesAsReadingStraightThrough) {
  const Samples whole = read_frames(*decoder);
  const auto reopened = reopen_decoder(reader_of(bytes), "again", {}, info);
  ASSERT_TRUE(reopened) << reopened.error().message;
  const double tolerance = info.format == "opus" ? 1e-5 : 0;
  EXPECT_TRUE(rc::check([&] {
    Decoder& chosen = *rc::gen::arbitrary<bool>() ? *decoder : **reopened;
    const Frame distance = *rc::gen::inRange<Frame>(0, info.frames + 1);
    const Frame frame = *rc::gen::arbitrary<bool>() ? distance : info.frames - distance;
    const Frame count = *rc::gen::inRange<Frame>(1, 3000);
    RC_ASSERT(chosen.seek(frame).has_value());
    RC_ASSERT(max_difference(read_frames(chosen, count), frames_of(whole, info.channels, frame, count)) <= tolerance);
  }));
  ASSERT_TRUE((*reopened)->seek(0));
  EXPECT_EQ(max_difference(read_frames(**reopened), whole), 0);
}

TEST_P(EveryFormat, CutAnywhereIsRefusedOrPlaysAStartOfTheWhole) {
  const Samples whole = read_frames(*decoder);
  for (const std::size_t size : {std::size_t{3}, std::size_t{30}, bytes.size() / 3 + 7, bytes.size() * 7 / 8 + 1}) {
    const auto cut = open_decoder(reader_of(bytes.substr(0, size)), "cut");
    if (!cut) {
      EXPECT_THAT(cut.error().message, StartsWith("cut: "));
      EXPECT_TRUE(size < bytes.size() / 2 || info.format == "caf") << cut.error().message;
      continue;
    }
    const Frame frames = (*cut)->info().frames;
    EXPECT_LT(frames, info.frames) << size;
    EXPECT_THAT((*cut)->info().warnings, Contains(StartsWith("cut: it is cut short"))) << size;
    EXPECT_EQ(max_difference(read_frames(**cut), frames_of(whole, info.channels, 0, frames)), 0) << size;
  }
}

TEST_P(EveryFormat, AFailingReaderIsAnErrorAndNeverAQuietEnd) {
  // A small file is all in the decoder's buffer by the time it is open.
  if (bytes.size() < 24'000) return;
  for (const bool emptied : {false, true}) {
    UnsteadyReader::Control control;
    const auto unsteady = open_decoder(std::make_unique<UnsteadyReader>(bytes, control), "far.away");
    ASSERT_TRUE(unsteady);
    (emptied ? control.emptied : control.failing) = true;
    Samples samples(info.frames * info.channels);
    const auto frames = (*unsteady)->read(samples);
    ASSERT_FALSE(frames);
    EXPECT_THAT(frames.error().message, AllOf(StartsWith("far.away: "), HasSubstr(emptied ? "shorter" : "is gone")));
  }
}

TEST_P(EveryFormat, ReopeningAFileThatChangedFails) {
  std::string changed = bytes;
  changed[changed.size() / 2] ^= 1;
  const auto reopened = reopen_decoder(reader_of(changed), "song", {}, info);
  ASSERT_FALSE(reopened);
  EXPECT_EQ(reopened.error().message, "song: it has changed since it was loaded");
}

INSTANTIATE_TEST_SUITE_P(Files, EveryFormat,
                         ValuesIn(std::vector<Fixture>{
                             {"formats/pcm_u8.wav", "wav", true},       {"formats/pcm_s16le.wav", "wav", true},
                             {"formats/pcm_s24le.wav", "wav", false},   {"formats/pcm_s32le.wav", "wav", false},
                             {"formats/pcm_f32le.wav", "wav", false},   {"formats/pcm_f64le.wav", "wav", false},
                             {"formats/pcm_alaw.wav", "wav", true},     {"formats/pcm_mulaw.wav", "wav", true},
                             {"formats/ima_adpcm.wav", "wav", true},    {"formats/ms_adpcm.wav", "wav", true},
                             {"formats/gsm.wav", "wav", true},          {"formats/big_endian.wav", "wav", true},
                             {"formats/rf64.wav", "wav", true},         {"formats/pcm16.w64", "wav", true},
                             {"formats/mp3_inside.wav", "wav", false},  {"formats/pcm24.aiff", "aiff", false},
                             {"formats/ima4.aifc", "aiff", true},       {"formats/pcm16.au", "au", true},
                             {"formats/pcm16.caf", "caf", true},        {"formats/sweep.flac", "flac", true},
                             {"formats/pcm24.flac", "flac", false},     {"formats/sweep.ogg", "vorbis", false},
                             {"chained.ogg", "vorbis", false},          {"formats/sweep.opus", "opus", false},
                             {"formats/sweep.mp3", "mp3", false},       {"formats/8kbps.mp3", "mp3", false},
                             {"formats/free_format.mp3", "mp3", false}, {"formats/layer2.mp2", "mp3", false},
                             {"vbr_no_header.mp3", "mp3", false}}),
                         [](const auto& test) {
                           std::string name = test.param.name;
                           std::ranges::replace_if(
                               name, [](char letter) { return std::isalnum(letter) == 0; }, '_');
                           return name;
                         });

TEST(Reopen, ReadsLittleOfALongFileEvenToSeekNearItsEnd) {
  for (const char* name : {"vbr_no_header.mp3", "formats/sweep.ogg", "formats/sweep.opus"}) {
    std::string bytes;
    for (int i = 0; i < 200; ++i) bytes += data_bytes(name);
    const auto first = open_bytes(bytes);
    UnsteadyReader::Control control;
    const auto again = reopen_decoder(std::make_unique<UnsteadyReader>(bytes, control), name, {}, first->info());
    ASSERT_TRUE(again);
    for (Decoder* decoder : {first.get(), again->get()}) ASSERT_TRUE(decoder->seek(first->info().frames - 5000));
    const Samples end = read_frames(**again);
    EXPECT_GT(rms(end), 0.1) << name;
    EXPECT_EQ(end, read_frames(*first)) << name;
    EXPECT_LT(control.bytes_read, bytes.size() / 10) << name;
  }
}

TEST(Module, PlaysItsLengthAndStartsAgainExactly) {
  const auto decoder = open_bytes(tracker_module());
  EXPECT_EQ(decoder->info().format, "module");
  EXPECT_EQ(decoder->info().frames, 368'640);
  const Samples whole = read_frames(*decoder);
  EXPECT_GT(rms(frames_of(whole, 2, 368'000)), 0.01);
  ASSERT_TRUE(decoder->seek(0));
  EXPECT_EQ(max_difference(read_frames(*decoder), whole), 0);
}

TEST(Module, ASeekIntoARowKeepsTime) {
  const auto decoder = open_bytes(tracker_module());
  const Samples whole = read_frames(*decoder);
  // Row 32 starts a note on frame 184320.
  ASSERT_TRUE(decoder->seek(180'001));
  const Samples after = read_frames(*decoder, 20'000);
  EXPECT_GT(rms(frames_of(after, 2, 0, 4000)), 0.01);
  EXPECT_LT(max_difference(frames_of(after, 2, 10'000), frames_of(whole, 2, 190'001, 10'000)), 1e-3);
}

}  // namespace
}  // namespace sori::test
