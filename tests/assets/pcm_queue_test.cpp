#include <cmath>
#include <thread>

#include "assets/fixtures.hpp"

namespace sori::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(PcmQueue, CanBePlayedAfterARefusal) {
  Rig rig;
  PcmQueue queue = PcmQueue::make({kRate, 1}, 50ms).value();
  queue.push(Samples(2000, 0.5F));
  const Emitter gone = rig.engine.add_emitter();
  rig.engine.remove(gone);
  EXPECT_FALSE(rig.engine.play(queue, {.emitter = gone}));
  EXPECT_TRUE(rig.engine.play(queue));
  EXPECT_GT(peak(rig.run(20ms)), 0.3F);
}

TEST(PcmQueue, PlaysAsTheSameSamplesWouldAsASound) {
  for (const int rate : {16'000, kRate}) {
    const Samples source = noise(2 * rate, 1, 0.3F);
    const PcmFormat format{rate, 2};
    Rig whole;
    whole.engine.play(whole.load(source, format));
    Rig rig;
    PcmQueue queue = PcmQueue::make(format, 50ms).value();
    rig.engine.play(queue);
    for (std::span<const float> left = source; rig.engine.frame() < kRate + 2000;) {
      left = left.subspan(2 * queue.push(left));
      if (left.empty()) queue.close();
      ASSERT_THAT(rig.run(13ms), Follows(whole.run(13ms), 0)) << rig.engine.frame();
    }
    EXPECT_THAT(endings(rig), ElementsAre(EndReason::kCompleted));
    EXPECT_EQ(queue.queued(), 0);
  }
}

TEST(PcmQueue, FadesOutWhenDryAndGoesOnWhereItWas) {
  Rig rig({.channels = 1});
  PcmQueue queue = PcmQueue::make({}).value();
  const Voice voice = rig.engine.play(queue);
  const Samples tone = sine(131, 0.4);
  EXPECT_THAT(rig.run(50ms), IsSilent());
  queue.push(std::span(tone).first(9600));
  EXPECT_THAT(rig.run(500ms), AllOf(HasNoClick(), EndsInSilence()));
  EXPECT_NEAR(rig.engine.position(voice).count(), 0.2, 0.005);
  EXPECT_LT(queue.queued(), 240);
  queue.push(std::span(tone).subspan(9600));
  const Samples rest = rig.run(500ms);
  EXPECT_THAT(rest, AllOf(HasNoClick(), EndsInSilence()));
  EXPECT_NEAR(fit_sine(std::span(rest).subspan(1000, 8000), 131).amplitude, 0.5, 1e-4);
  queue.close();
  rig.run(50ms);
  EXPECT_THAT(endings(rig), ElementsAre(EndReason::kCompleted));
}

TEST(PcmQueue, TakesWholeFramesWhileItHasRoomAndIsOpen) {
  PcmQueue queue = PcmQueue::make({.rate = 8000, .channels = 2}, 100ms).value();
  EXPECT_EQ(queue.push(Samples(5)), 2U);
  EXPECT_EQ(queue.push(std::vector<std::int16_t>(2000)), 798U);
  EXPECT_EQ(queue.queued(), 800);
  PcmQueue closed = PcmQueue::make({}).value();
  closed.close();
  EXPECT_EQ(closed.push(Samples(5)), 0U);
}

TEST(PcmQueue, ScalesIntegersAndSilencesWhatIsNotFinite) {
  Rig rig({.channels = 1});
  PcmQueue queue = PcmQueue::make({}).value();
  queue.push(std::vector<std::int16_t>{-16'384});
  queue.push(Samples{NAN, 0.25F});
  queue.close();
  rig.engine.play(queue);
  EXPECT_THAT(rig.run_frames(4), ElementsAre(-0.5F, 0, 0.25F, 0));
}

TEST(PcmQueue, TakesItsRoomFromTheGamesMemory) {
  WatchedMemory memory;
  const PcmQueue queue = PcmQueue::make({}, 1s, &memory).value();
  EXPECT_GE(memory.in_use, kRate * sizeof(float));
  memory.limit = memory.in_use.load();
  EXPECT_THAT(PcmQueue::make({}, 1s, &memory).error().message, HasSubstr("out of memory"));
}

TEST(PcmQueue, RefusesAWrongShapeOrSizeAndASecondVoice) {
  EXPECT_THAT(PcmQueue::make({.channels = 9}).error().message, HasSubstr("9 channels"));
  for (const double seconds : {0.0, 1e9, double{NAN}}) {
    EXPECT_THAT(PcmQueue::make({}, Seconds(seconds)).error().message, HasSubstr("capacity"));
  }
  Rig rig;
  const PcmQueue queue = PcmQueue::make({}).value();
  EXPECT_TRUE(rig.engine.play(queue));
  EXPECT_FALSE(rig.engine.play(queue));
}

TEST(PcmQueue, LosesNothingThatAnotherThreadPushes) {
  Rig rig({.output = Output::kManual, .channels = 1});
  PcmQueue queue = PcmQueue::make({}, 50ms).value();
  const Voice voice = rig.engine.play(queue);
  const std::jthread decoder([&](const std::stop_token& stop) {
    const Samples tone = sine(300, 1);
    for (std::span<const float> left = tone; !left.empty() && !stop.stop_requested(); std::this_thread::yield()) {
      left = left.subspan(queue.push(left.first(std::min<std::size_t>(left.size(), 333))));
    }
    queue.close();
  });
  Samples out;
  EXPECT_TRUE(eventually([&] {
    std::ranges::copy(rig.run(10ms), std::back_inserter(out));
    return rig.engine.state(voice) == VoiceState::kStopped;
  }));
  rig.run(10ms);
  EXPECT_EQ(rig.notifications().at(0).position, 1s);
  EXPECT_LT(sharpest_bend(out), 0.025) << "the tone's own end is the sharpest";
}

}  // namespace
}  // namespace sori::test
