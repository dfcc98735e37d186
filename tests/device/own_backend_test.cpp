#include <gtest/gtest.h>

#include "sori/sori.hpp"
#include "support/signals.hpp"
#include "support/simulated_clock.hpp"
#include "support/trap.hpp"

namespace sori::test {
namespace {

using namespace std::chrono_literals;

/// The least that a back end can be. The test is its audio thread.
struct HandCrankedBackend final : Backend {
  std::vector<DeviceInfo> devices() override { return {{"only", "The only one", rate}}; }
  Result<std::unique_ptr<DeviceStream>> open(const StreamRequest& /*request*/, StreamSource& opened) override {
    source = &opened;
    return std::make_unique<DeviceStream>();
  }
  HostClock& clock() override { return time; }

  int rate = 0;
  SimulatedClock time;
  StreamSource* source = nullptr;
};

TEST(OwnBackend, NeitherTheCallbackNorReadingTheClockLocksOrAllocates) {
  if (!trap_available()) GTEST_SKIP() << "the trap needs g++, glibc and no sanitizer";
  const auto backend = std::make_shared<HandCrankedBackend>();
  backend->rate = 44'100;
  Engine engine({.backend = backend});
  const Voice voice = engine.play(engine.load_pcm(sine(440, 2), {}).value());
  SongClock& clock = engine.song_clock();
  clock.follow(voice);
  Samples out(2 * 441);
  for (int call = 0; call < 100; ++call) {
    engine.set_focused(call / 10 != 5);
    EXPECT_EQ(first_forbidden_call([&] {
                backend->source->render(out, backend->time.now() + 10ms);
                engine.heard_position(voice);
                clock.bar();
                clock.beat_at(backend->time.now());
                clock.frame_of_beat(3);
                clock.next_beat();
              }),
              "");
    backend->time.sleep(call == 70 ? 1s : 10ms);
  }
  EXPECT_GT(peak(out), 0.3);
  EXPECT_GT(clock.time(), 1s);
}

TEST(OwnBackend, OddBuffersAndWildTimesDoNoHarm) {
  const auto backend = std::make_shared<HandCrankedBackend>();
  Engine engine({.backend = backend});
  const Voice voice = engine.play(engine.load_pcm(constant(0.5F, 2), {.channels = 2}).value());
  backend->source->render({}, {});
  Samples out(2 * 480 + 1, 9);
  for (const HostTime heard_at : {HostTime(), HostTime::max(), HostTime::min(), backend->time.now()}) {
    backend->source->render(out, heard_at);
    EXPECT_EQ(out.front(), 0.5F);
    EXPECT_EQ(out.back(), 0);
    EXPECT_GE(engine.heard_position(voice), 0s);
    EXPECT_LE(engine.heard_position(voice), engine.position(voice));
  }
  EXPECT_EQ(engine.frame(), 4 * 480);
}

}  // namespace
}  // namespace sori::test
