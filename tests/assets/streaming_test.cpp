// Streams against a disk that is slow or gone, and in numbers.

#include <algorithm>
#include <thread>

#include "assets/fixtures.hpp"
#include "assets/streamer.hpp"
#include "support/temp_dir.hpp"
#include "support/trap.hpp"

namespace sori::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr Frame kPull = 512;

// Renders on until one whole pull is the looped source at exactly the engine's frame.
bool comes_in_on_time(Rig& rig, const Samples& source) {
  return eventually([&] {
    Samples expected(kPull);
    for (Frame i = 0; i < kPull; ++i) expected[i] = source[(rig.engine.frame() + i) % source.size()];
    return rig.run_frames(kPull) == expected;
  });
}

TEST(SlowDisk, FadesOutCountsAnUnderrunAndComesBackInTime) {
  DiskRig rig({.output = Output::kManual});
  const Samples tone = sine(331, 3);
  const Sound music = rig.add("music", tone, Hold::kStreamed);
  rig.disk.stall("music");
  rig.engine.play(music, {.loop = true});
  Samples out = rig.run(1s);
  EXPECT_TRUE(std::equal(out.begin(), out.begin() + kRate / 3, tone.begin())) << "the head plays from memory";
  EXPECT_THAT(out, AllOf(HasNoClick(), EndsInSilence()));
  EXPECT_EQ(rig.engine.stats().stream_underruns, 1U);

  rig.disk.release("music");
  EXPECT_TRUE(eventually([&] {
    std::ranges::copy(rig.run_frames(kBlockFrames), std::back_inserter(out));
    return std::equal(out.end() - kBlockFrames, out.end(), tone.begin() + (out.size() - kBlockFrames) % tone.size());
  }));
  EXPECT_THAT(out, HasNoClick());
  EXPECT_THAT(rig.log(), testing::IsEmpty());
}

TEST(SlowDisk, HoldsUpNoOtherStream) {
  DiskRig rig({.output = Output::kManual});
  const Samples quick = noise(3 * kRate);
  const Sound stuck = rig.add("stuck", constant(0, 20), Hold::kStreamed);
  const Sound other = rig.add("other", quick, Hold::kStreamed);
  rig.disk.stall("stuck");
  for (int i = 0; i < 8; ++i) rig.engine.play(stuck, {.from = 5s});
  rig.disk.put("load", "");
  rig.disk.stall("load");
  rig.engine.load_async("load");
  ASSERT_TRUE(eventually([&] { return rig.disk.waiting == 2; }));

  rig.engine.play(other, {.loop = true});
  rig.run(1s);
  EXPECT_TRUE(comes_in_on_time(rig, quick));
  EXPECT_EQ(rig.disk.waiting, 2);
  rig.disk.release("stuck");
  rig.disk.release("load");
}

TEST(SlowDisk, DoesNotDelayAPreparedPlaceOrTheStartOfALoop) {
  DiskRig rig({.output = Output::kManual});
  const Samples source = noise(5 * kRate);
  rig.disk.put("music", encoded(source, {.rate = kRate, .channels = 1, .loop = LoopRegion{kRate, 3 * kRate + 4800}}));
  const Sound music = must_load(rig, "music", Hold::kStreamed);
  ASSERT_TRUE(rig.engine.prepare(music, 3s));
  rig.disk.stall("music");
  rig.engine.play(music, {.loop = true, .from = 3s});
  rig.run(10ms);
  const auto part = [&](Frame from, Frame count) { return Samples(&source[from], &source[from + count]); };
  EXPECT_THAT(rig.run(90ms), Follows(part(3 * kRate + 480, 4320), 0));
  EXPECT_THAT(rig.run(300ms), Follows(part(kRate, 14'400), 0));
  EXPECT_EQ(rig.engine.stats().stream_underruns, 0U);
  rig.disk.release("music");
}

TEST(Stream, AShortLoopIsReadOnce) {
  DiskRig rig;
  const Sound music = rig.add("music", noise(3 * kRate), Hold::kStreamed);
  const Voice voice = rig.engine.play(music, {.loop_region = LoopRegion{kRate, kRate + 9000}, .from = 1s});
  rig.run(500ms);
  rig.disk.remove("music");
  EXPECT_GT(rms(rig.run(2s)), 0.28);
  EXPECT_EQ(rig.engine.state(voice), VoiceState::kPlaying);
}

TEST(Stream, AFileThatVanishesEndsItsVoiceAlone) {
  for (const Output output : {Output::kOffline, Output::kManual}) {
    DiskRig rig({.output = output});
    const Voice music = rig.engine.play(rig.add("theme.wav", sine(331, 5), Hold::kStreamed), {.loop = true});
    const Voice other = rig.play(constant(0, 1), {.loop = true});
    Samples out = rig.run(100ms);
    rig.disk.remove("theme.wav");
    ASSERT_TRUE(eventually([&] {
      std::ranges::copy(rig.run(20ms), std::back_inserter(out));
      return rig.engine.state(music) == VoiceState::kStopped;
    }));
    std::ranges::copy(rig.run(20ms), std::back_inserter(out));
    EXPECT_THAT(out, AllOf(HasNoClick(), EndsInSilence()));
    EXPECT_THAT(endings(rig), ElementsAre(EndReason::kFailed));
    EXPECT_EQ(rig.engine.state(other), VoiceState::kPlaying);
    EXPECT_TRUE(eventually([&] { return !rig.log().empty(); }));
    EXPECT_THAT(rig.log(), ElementsAre(AllOf(HasSubstr("theme.wav"), HasSubstr("disc"))));
  }
}

TEST(Stream, AFileThatIsReplacedOrCutIsNotPlayedAsIfItWereTheSame) {
  const TempDir dir;
  const std::string file = wav_of(noise(3 * kRate));
  for (const std::string& later : {wav_of(noise(3 * kRate, 2)), file.substr(0, file.size() / 2)}) {
    Rig rig;
    const Sound music = must_load(rig, dir.write("theme.wav", file), Hold::kStreamed);
    dir.write("theme.wav", later);
    rig.engine.play(music);
    rig.run(1s);
    EXPECT_THAT(endings(rig), ElementsAre(EndReason::kFailed));
    EXPECT_THAT(rig.log(), ElementsAre(AllOf(HasSubstr("theme.wav"), HasSubstr("changed"))));
  }
}

TEST(Stream, HoldsAtMost256KBAtPitch1AndMoreOnlyWhileItIsFaster) {
  for (const int rate : {44'100, 192'000}) {
    DiskRig rig;
    rig.disk.put("music", encoded(noise(2 * 400'000), {.rate = rate, .channels = 2}));
    const Voice voice =
        rig.engine.play(must_load(rig, "music", Hold::kStreamed), {.loop_region = LoopRegion{100'001, 160'000}});
    const auto most_over = [&](int pulls) {
      std::size_t most = 0;
      for (int i = 0; i < pulls; ++i, rig.run(10ms)) most = std::max(most, rig.engine.stats().stream_bytes);
      return most;
    };
    EXPECT_THAT(most_over(500), AllOf(testing::Gt(128U << 10), testing::Le(256U << 10)));
    rig.engine.set_pitch(voice, 2);
    EXPECT_GT(most_over(50), 256U << 10);
    rig.engine.set_pitch(voice, 1);
    rig.run(1s);
    EXPECT_LE(most_over(50), 256U << 10);
    rig.engine.stop(voice);
    rig.run(20ms);
    EXPECT_EQ(rig.engine.stats().stream_bytes, 0U);
    EXPECT_EQ(rig.disk.open_now, 0);
  }
}

TEST(Stream, ThousandsOfVoicesThatAreNotHeardHoldFewFilesAndPages) {
  for (const Output output : {Output::kOffline, Output::kManual}) {
    constexpr std::size_t kHeard = 40;
    DiskRig rig({.output = output, .max_heard = kHeard});
    const Sound music = rig.add("music", noise(3 * kRate), Hold::kStreamed);
    std::vector<Voice> voices(2000);
    for (Voice& voice : voices) voice = rig.engine.play(music, {.volume = 0.01F, .loop = true, .from = 1s});
    // Those that are heard are paused in turn, so that hundreds have had their file open.
    for (int round = 0; round < 8; ++round) {
      rig.run(20ms);
      for (const Voice voice : voices) {
        if (rig.engine.state(voice) == VoiceState::kPlaying) rig.engine.pause(voice);
      }
    }
    rig.run(20ms);
    constexpr std::size_t kMost = kHeard + Streamer::kMaxResting;
    EXPECT_TRUE(eventually([&] {
      return rig.disk.open_now <= static_cast<int>(kMost) && rig.engine.stats().stream_bytes <= kMost * (128 << 10);
    })) << rig.disk.open_now
        << " files are open";
    EXPECT_EQ(rig.engine.stats().voices, 2000);

    rig.engine.stop(music);
    rig.run(20ms);
    EXPECT_TRUE(eventually([&] { return rig.engine.stats().stream_bytes == 0 && rig.disk.open_now == 0; }));
  }
}

TEST(Stream, GoesOnAfterItsPagesWereTakenBack) {
  for (const Output output : {Output::kOffline, Output::kManual}) {
    DiskRig rig({.output = output});
    const Samples source = noise(3 * kRate);
    const Sound crowd = rig.add("crowd", constant(0, 0.2), Hold::kStreamed);
    const Voice voice = rig.engine.play(rig.add("music", source, Hold::kStreamed), {.loop = true});
    rig.run(1s);
    ASSERT_TRUE(eventually([&] { return rig.disk.open_now == 1; }));
    rig.engine.mute(voice);
    rig.run(20ms);
    for (std::size_t i = 0; i < Streamer::kMaxResting; ++i) rig.engine.play(crowd);
    rig.run(20ms);
    rig.engine.pause(crowd);
    rig.run(20ms);
    ASSERT_TRUE(eventually([&] { return rig.disk.open_now == 0; }));
    EXPECT_EQ(rig.engine.stats().stream_bytes, 0U);
    rig.engine.unmute(voice);
    EXPECT_TRUE(comes_in_on_time(rig, source));
    EXPECT_TRUE(eventually([&] { return rig.disk.open_now == 1; }));
  }
}

TEST(Stream, FetchesAheadHoweverSlowlyItPlays) {
  DiskRig rig({.output = Output::kManual});
  const Sound music = rig.add("music", noise(kRate), Hold::kStreamed);
  // The head ends at frame 18,432, which this reaches after 7.15 s.
  rig.engine.play(music, {.pitch = 0.01F, .from = Seconds(15'000.0 / kRate)});
  rig.run(6900ms);
  EXPECT_TRUE(eventually([&] { return rig.engine.stats().stream_bytes > 0; }));
}

TEST(Stream, StaysRightWhileAnotherThreadPlaysSeeksAndUnloads) {
  DiskRig rig({.output = Output::kManual});
  const Samples source = noise(2 * kRate);
  rig.disk.put("silence", wav_of(constant(0, 2)));
  rig.engine.play(rig.add("music", source, Hold::kStreamed), {.loop = true});
  std::atomic<bool> done = false;
  const std::jthread game([&] {
    for (int i = 0; i < 150; ++i) {
      const Sound sound = rig.engine.load_async("silence", {.hold = i % 2 == 0 ? Hold::kStreamed : Hold::kCompressed});
      for (int copy = 0; copy < 4; ++copy)
        rig.engine.play(sound, {.pitch = 1.0F + static_cast<float>(copy), .loop = true});
      std::this_thread::sleep_for(500us);
      (void)rig.engine.prepare(sound, i * 10ms);
      rig.engine.seek(sound, i * 13ms);
      std::this_thread::sleep_for(500us);
      rig.engine.unload(sound);
    }
    done = true;
  });
  EXPECT_TRUE(eventually([&] { return rig.run(5ms), done.load(); }));
  EXPECT_TRUE(comes_in_on_time(rig, source));
  EXPECT_THAT(rig.log(), testing::IsEmpty());
}

TEST(AudioThread, NeitherLocksNorAllocatesForStreamsAndQueues) {
  if (!trap_available()) GTEST_SKIP();
  DiskRig rig({.output = Output::kManual});
  PcmQueue queue = PcmQueue::make({}).value();
  rig.engine.play(queue);
  Samples out(1024);
  std::vector<Voice> voices;
  for (const Hold hold : {Hold::kStreamed, Hold::kCompressed}) {
    const Sound sound = rig.add(hold == Hold::kStreamed ? "streamed" : "compressed", noise(2 * kRate), hold);
    voices.push_back(rig.engine.play(sound, {.pitch = 1.3F, .loop = true}));
  }
  for (int i = 0; i < 200; ++i) {
    const Voice voice = voices[i % 2];
    queue.push(noise(900));
    if (i % 21 == 0) rig.engine.seek(voice, i * 7ms);
    if (i % 33 == 0) rig.engine.pause(voice);
    if (i % 33 == 4) rig.engine.resume(voice);
    if (i == 120) rig.disk.remove("streamed");
    if (i == 190) rig.engine.stop(rig.engine.bus("master"));
    ASSERT_EQ(first_forbidden_call([&] { rig.engine.render(out); }), "") << i;
    std::this_thread::sleep_for(200us);
  }
}

}  // namespace
}  // namespace sori::test
