// Sounds from bytes, raw samples and a game's own format.

#include <cmath>

#include "assets/fixtures.hpp"

namespace sori::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Bytes, AreNotNeededAfterTheCall) {
  for (const Hold hold : kHolds) {
    Rig rig({.channels = 1});
    std::string file = wav_of(noise(kRate));
    const Sound sound = rig.engine.load(std::as_bytes(std::span(file)), {.hold = hold}).value();
    file.assign(file.size(), 'x');
    EXPECT_EQ(rig.engine.info(sound).value().hold, hold == Hold::kDecoded ? hold : Hold::kCompressed);
    rig.engine.play(sound);
    EXPECT_THAT(rig.run(1s), Follows(noise(kRate), 0));
    EXPECT_THAT(rig.engine.load(std::as_bytes(std::span(file)), {.id = "boom"}).error().message, HasSubstr("boom: "));
  }
}

TEST(RawPcm, SixteenBitSamplesPlayExactly) {
  Rig rig;
  const std::vector<std::int16_t> samples{16'384, -16'384, 1, -1};
  rig.engine.play(rig.engine.load_pcm(samples, {.channels = 2}).value());
  EXPECT_THAT(rig.run_frames(3), ElementsAre(0.5F, -0.5F, 0x1p-15F, -0x1p-15F, 0, 0));
}

TEST(RawPcm, SamplesThatAreNotFiniteAreSilentWithAWarning) {
  Rig rig({.channels = 1});
  rig.play({0.5F, NAN, -INFINITY, 0.25F});
  EXPECT_THAT(rig.run_frames(4), ElementsAre(0.5F, 0, 0, 0.25F));
  EXPECT_THAT(rig.log(), ElementsAre(HasSubstr("2 samples are not finite")));
}

TEST(RawPcm, AWrongShapeIsRefusedWithItsCause) {
  Rig rig;
  const auto error_of = [&](const Samples& samples, PcmFormat format) {
    return rig.engine.load_pcm(samples, format).error().message;
  };
  EXPECT_THAT(error_of({}, {}), HasSubstr("no audio"));
  EXPECT_THAT(error_of({0, 0, 0}, {.channels = 2}), HasSubstr("whole frames"));
  EXPECT_THAT(error_of({0}, {.channels = 0}), HasSubstr("0 channels"));
  EXPECT_THAT(error_of({0}, {.rate = -1}), HasSubstr("-1 Hz"));
}

TEST(GameCodec, ThatOverstatesItsLengthLoopsWhatIsThere) {
  constexpr Frame kFrames = 300'000;
  Samples expected(kFrames + 1000);
  for (Frame i = 0; i < std::ssize(expected); ++i) expected[i] = saw_at(i % kFrames);
  for (const Hold hold : kHolds) {
    DiskRig rig({.codecs = {saw_codec()}});
    rig.disk.put("a.saw", "SAW 900000 300000");
    const Sound sound = must_load(rig, "a.saw", hold);
    EXPECT_EQ(rig.engine.info(sound).value().frames, kFrames);
    rig.engine.play(sound, {.loop = true});
    EXPECT_THAT(rig.run_frames(std::ssize(expected)), Follows(expected, 0));
    EXPECT_THAT(rig.log(), ElementsAre("a.saw: it ends after 300000 of its 900000 frames"));
  }
}

TEST(GameCodec, ThatFailsOrHasNothingIsAnError) {
  for (const Hold hold : kHolds) {
    DiskRig rig({.codecs = {saw_codec()}});
    rig.disk.put("bad.saw", "SAW ?");
    rig.disk.put("none.saw", "SAW 1000 0");
    EXPECT_EQ(rig.engine.load("bad.saw", {.hold = hold}).error().message, "bad.saw: it has no lengths");
    EXPECT_EQ(rig.engine.load("none.saw", {.hold = hold}).error().message, "none.saw: it has no audio");
  }
}

TEST(LoopRegion, ThatLiesPastTheEndIsLoggedAndPlaysOnce) {
  DiskRig rig;
  rig.engine.play(rig.add("short.wav", noise(1000), Hold::kAuto), {.loop_region = LoopRegion{2000, 3000}});
  rig.run(100ms);
  EXPECT_THAT(endings(rig), ElementsAre(EndReason::kCompleted));
  EXPECT_THAT(rig.log(), ElementsAre(testing::AllOf(HasSubstr("short.wav"), HasSubstr("loop"))));
}

}  // namespace
}  // namespace sori::test
