#include <gmock/gmock.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <thread>

#include "device_rig.hpp"
#include "sori/sori.hpp"
#include "support/pulse_server.hpp"
#include "support/signals.hpp"

// These run in real time on a machine that may be busy, so they wait for what must happen and never time it.
namespace sori::test {
namespace {

using namespace std::chrono_literals;

class Pulse : public testing::Test {
 protected:
  void SetUp() override {
#ifndef SORI_WITH_CUBEB
    GTEST_SKIP() << "this build has no cubeb";
#endif
    if (!PulseServer::is_installed()) GTEST_SKIP() << "pulseaudio is not installed";
    server.emplace();
  }

  void start_engine(Config config = {}) {
    config.latency = 60ms;
    engine.emplace(config);
    const Samples samples = sine(440, 1);
    tone = engine->play(engine->load_pcm(interleave({samples, samples}), {.rate = kRate, .channels = 2}).value(),
                        {.loop = true});
  }

  bool becomes_active(const std::string& id) {
    return eventually([&] {
      const std::optional<Notification> next = engine->poll();
      return next && next->kind == Notification::Kind::kActiveDeviceChanged && next->text == id;
    });
  }

  /// A clean twentieth of a second, at the right pitch and level.
  static bool tone_comes_out(const std::string& id, int rate = kRate, int channels = 2) {
    const PulseRecorder recorder(id, rate, channels);
    return eventually([&] {
      const Samples left = channel(recorder.samples(), 0, channels);
      const std::size_t window = rate / 20;
      if (left.size() < window) return false;
      const SineFit fit = fit_sine(std::span(left).last(window), 440, rate);
      return fit.sinad_db > 90 && std::abs(fit.amplitude - 0.5) < 0.001;
    });
  }

  bool time_runs() {
    const Frame frame = engine->frame();
    return eventually([&] { return engine->frame() > frame + kRate / 5; });
  }

  std::optional<PulseServer> server;
  std::optional<Engine> engine;
  Voice tone;
};

TEST_F(Pulse, AToneIsRecordedBack) {
  start_engine();
  EXPECT_TRUE(tone_comes_out("a"));
  EXPECT_THAT(engine->devices().list(), testing::ElementsAre(DeviceInfo{"a", "Output_a", 48'000, 2, true}));
  EXPECT_GT(engine->devices().latency(), 0ms);
}

TEST_F(Pulse, AShortProgramsOnlySoundIsHeardBitForBit) {
  const PulseRecorder recorder("a");
  const Samples sound = noise(2 * 2400);
  // A busy machine can put an underrun into any one attempt.
  EXPECT_TRUE(eventually([&] {
    {
      Engine brief({.latency = 100ms});
      const Voice voice = brief.play(brief.load_pcm(sound, {.rate = kRate, .channels = 2}).value());
      eventually([&] { return brief.state(voice) == VoiceState::kStopped; });
    }
    const Samples recorded = recorder.samples();
    return !std::ranges::search(recorded, sound).empty();
  }));
}

TEST_F(Pulse, FollowsTheDefaultToAnotherRateAndChannelCount) {
  start_engine();
  server->add_output("b", 44'100, 6);
  // The server would retune an idle output to the stream that it moves there.
  const PulseRecorder in_use("b", 44'100, 6);
  server->set_default("b");
  ASSERT_TRUE(becomes_active("b"));
  EXPECT_TRUE(eventually([&] { return engine->channels() == 6; }));
  ASSERT_EQ(engine->devices().active()->rate, 44'100);
  EXPECT_TRUE(tone_comes_out("b", 44'100, 6));
  EXPECT_EQ(server->streams(), 1);
}

TEST_F(Pulse, AChosenOutputIsUnpluggedAndPluggedInAgain) {
  server->add_output("usb");
  start_engine({.device = "usb"});
  EXPECT_TRUE(tone_comes_out("usb"));
  server->remove_output("usb");
  ASSERT_TRUE(becomes_active("a"));
  EXPECT_TRUE(tone_comes_out("a"));
  server->add_output("usb");
  ASSERT_TRUE(becomes_active("usb"));
  EXPECT_TRUE(tone_comes_out("usb"));
}

TEST_F(Pulse, TheLastOutputGoesAndAnotherComes) {
  start_engine();
  EXPECT_TRUE(tone_comes_out("a"));
  server->remove_output("a");
  ASSERT_TRUE(becomes_active(""));
  EXPECT_TRUE(time_runs());
  server->add_output("b");
  ASSERT_TRUE(becomes_active("b"));
  EXPECT_TRUE(tone_comes_out("b"));
}

TEST_F(Pulse, StartsQuietlyWithNoServerAndSurvivesRestarts) {
  server->kill();
  testing::internal::CaptureStderr();
  start_engine();
  EXPECT_TRUE(time_runs());
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
  for (int restart = 0; restart < 3; ++restart) {
    server->start();
    ASSERT_TRUE(becomes_active("a"));
    EXPECT_TRUE(tone_comes_out("a"));
    server->kill();
    ASSERT_TRUE(becomes_active(""));
  }
  EXPECT_EQ(engine->state(tone), VoiceState::kPlaying);
}

TEST_F(Pulse, TimeGoesOnWhileTheServerIsFrozen) {
  start_engine();
  EXPECT_TRUE(tone_comes_out("a"));
  server->set_frozen(true);
  EXPECT_TRUE(time_runs());
  server->set_frozen(false);
  EXPECT_TRUE(tone_comes_out("a"));
  EXPECT_GT(engine->stats().device_underruns, 0);
}

TEST_F(Pulse, AFrozenServerDoesNotHangTheConstructor) {
  server->set_frozen(true);
  start_engine();
  EXPECT_FALSE(engine->devices().active());
  server->set_frozen(false);
  EXPECT_TRUE(becomes_active("a"));
  EXPECT_TRUE(tone_comes_out("a"));
}

TEST_F(Pulse, SuspendingReleasesTheStream) {
  start_engine();
  EXPECT_TRUE(tone_comes_out("a"));
  engine->suspend();
  EXPECT_TRUE(eventually([&] { return server->streams() == 0; }));
  engine->resume();
  EXPECT_TRUE(tone_comes_out("a"));
}

TEST_F(Pulse, TheClockIsReadFromOtherThreadsThroughChanges) {
  server->add_output("b", 44'100);
  start_engine();
  const Voice song = engine->play(engine->load_pcm(constant(0, 100, 8'000), {.rate = 8'000, .channels = 1}).value());
  SongClock& clock = engine->song_clock();
  clock.follow(song);
  ASSERT_TRUE(eventually([&] { return clock.time() > 0s; }));
  std::atomic<bool> done = false;
  std::thread reader([&] {
    for (Seconds last{0}; !done; std::this_thread::sleep_for(100us)) {
      const Seconds time = clock.time();
      EXPECT_GE(time.count(), last.count());
      EXPECT_NE(clock.next_beat(), kNow);
      last = time;
    }
  });
  for (const char* id : {"b", "a", "b"}) {
    EXPECT_TRUE(engine->devices().choose(id));
    clock.follow(song, TempoMap::make({.bpm = 600}).value());
    EXPECT_TRUE(becomes_active(id));
    engine->suspend();
    engine->resume();
    EXPECT_TRUE(time_runs());
  }
  done = true;
  reader.join();
}

#ifdef SORI_COMMAND
TEST_F(Pulse, TheCommandListsAndWatchesOutputs) {
  server->add_output("usb", 44'100, 1);
  EXPECT_EQ(ChildProcess({SORI_COMMAND, "devices"}).finish(),
            "a    Output_a  (48000 Hz, 2 channels, default)\nusb  Output_usb  (44100 Hz, 1 channel)\n");

  ChildProcess watch({SORI_COMMAND, "devices", "--watch"});
  std::string printed;
  const auto prints = [&](const std::string& text) {
    return eventually([&] { return printed.find(text) != printed.npos || (printed += watch.read(), false); });
  };
  ASSERT_TRUE(prints("active: a\n"));
  server->remove_output("a");
  ASSERT_TRUE(prints("active: usb\n"));
  server->kill();
  ASSERT_TRUE(prints("no outputs\n") && prints("active: none\n"));
  watch.signal(SIGINT);
  EXPECT_TRUE(watch.finish());
}
#endif

#ifdef SORI_SDL_EXAMPLE
TEST_F(Pulse, TheSdlExamplePlays) {
  const TempDir folder;
  const Samples samples = sine(440, 30);
  const std::string file = write_stereo_wav(folder, interleave({samples, samples}));
  const ChildProcess example({"env", "SDL_AUDIODRIVER=pulseaudio", SORI_SDL_EXAMPLE, file});
  EXPECT_TRUE(tone_comes_out("a"));
}
#endif

}  // namespace
}  // namespace sori::test
