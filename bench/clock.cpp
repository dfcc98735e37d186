// The song clock against clicks recorded from a private PulseAudio server, and what reading it costs.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <sori/sori.hpp>
#include <thread>

#include "support/pulse_server.hpp"
#include "support/timing.hpp"

namespace {

using namespace sori;
using namespace std::chrono_literals;

constexpr int kRate = 48'000;
constexpr Frame kClickSpacing = kRate / 10;
constexpr int kClicks = 400;
constexpr Seconds kSettling{2};
constexpr Seconds kMeasured{10};

/// Each click's height is its number.
std::vector<float> click_track() {
  std::vector<float> samples(2 * kClicks * kClickSpacing);
  for (int click = 1; click < kClicks; ++click) samples[2 * click * kClickSpacing] = static_cast<float>(click) / 512;
  return samples;
}

/// When the server played each click, with no help from its own timing reports. It hands frames to the recorder as
/// it starts to play them, so the promptest arrivals around a click tell the time.
class RecordedClicks {
 public:
  explicit RecordedClicks(const test::PulseRecorder& recorder) {
    const std::vector<float> samples = recorder.samples();
    const std::vector<test::PulseRecorder::Arrival> arrivals = recorder.arrivals();
    for (Frame frame = 0; 2 * frame < std::ssize(samples); ++frame) {
      if (samples[2 * frame] == 0) continue;
      std::vector<double> estimates;
      for (const auto& arrival : arrivals) {
        const Seconds ahead(static_cast<double>(frame - arrival.frame) / kRate);
        if (std::chrono::abs(ahead) < 1s) estimates.push_back(Seconds(arrival.time.time_since_epoch() + ahead).count());
      }
      clicks_[after(HostTime(), Seconds(bench::quantile(estimates, 0.1)))] = {std::lround(samples[2 * frame] * 512),
                                                                              frame};
    }
  }

  /// The song time that was playing. Nothing if the sound had a gap between the clicks on either side.
  std::optional<Seconds> song_time_at(HostTime time) const {
    const auto next = clicks_.upper_bound(time);
    if (next == clicks_.begin() || next == clicks_.end()) return std::nullopt;
    const auto& [played_at, click] = *std::prev(next);
    if (next->second.recorded_frame - click.recorded_frame != kClickSpacing || next->second.number != click.number + 1)
      return std::nullopt;
    return Seconds(static_cast<double>(click.number * kClickSpacing) / kRate) + (time - played_at);
  }

 private:
  struct Click {
    long number;
    Frame recorded_frame;
  };
  std::map<HostTime, Click> clicks_;
};

struct Reading {
  HostTime at;
  Seconds heard;
  Seconds mixed;
};

/// Reads both clocks 60 times a second, as a game would.
std::vector<Reading> read_while_playing(Engine& engine, Voice song) {
  std::vector<Reading> readings;
  std::this_thread::sleep_for(kSettling);
  const HostTime start = HostTime::clock::now();
  for (Seconds due{0}; due < kMeasured; due += 1s / 60.0) {
    std::this_thread::sleep_until(after(start, due));
    const Reading reading{HostTime::clock::now(), engine.song_clock().time(), engine.position(song)};
    // A reading during which this thread lost the processor has no one time.
    if (HostTime::clock::now() - reading.at < 50us) readings.push_back(reading);
  }
  return readings;
}

/// Prints a row, and returns the jitter.
double print_errors(const char* name, const std::vector<Reading>& readings, Seconds Reading::*clock,
                    const RecordedClicks& truth) {
  std::vector<double> errors;
  for (const Reading& reading : readings) {
    if (const auto song_time = truth.song_time_at(reading.at)) errors.push_back((reading.*clock - *song_time) / 1ms);
  }
  const auto count = static_cast<double>(errors.size());
  const double offset = std::reduce(errors.begin(), errors.end()) / count;
  for (double& error : errors) error = std::abs(error - offset);
  const double jitter = std::sqrt(std::inner_product(errors.begin(), errors.end(), errors.begin(), 0.0) / count);
  fmt::print("| {} | {:+.2f} | {:.3f} | {:.3f} | {} |\n", name, offset, jitter, bench::quantile(errors, 0.99), count);
  return jitter;
}

template <class Read>
void print_cost(const char* name, const char* target, const Read& read) {
  constexpr int kReads = 200'000;
  [[maybe_unused]] volatile double sink = 0;
  const auto round = [&] {
    return bench::cpu_seconds_of([&] {
      for (int i = 0; i < kReads; ++i) sink = read();
    });
  };
  fmt::print("| {} | {:.1f} | {} |\n", name, bench::best_of(15, {round})[0] / kReads * 1e9, target);
}

void print_idle_cost(const char* name, Output output) {
  const Engine engine({.output = output});
  const double before = bench::process_seconds();
  std::this_thread::sleep_for(3s);
  fmt::print("| {} | {:.2f}% |\n", name, (bench::process_seconds() - before) / 3 * 100);
}

bool measure_clock(test::PulseServer& server) {
  const test::PulseRecorder recorder("a");
  Engine engine;
  if (!engine.devices().active()) return false;
  const Voice song = engine.play(engine.load_pcm(click_track(), {.rate = kRate, .channels = 2}).value());
  SongClock& clock = engine.song_clock();
  clock.follow(song, TempoMap::make({.changes = {{.beat = 8, .bpm = 150}, {.beat = 64, .bpm = 90}}}).value());
  const std::vector<Reading> readings = read_while_playing(engine, song);
  const Seconds latency = engine.devices().latency();
  const std::uint64_t underruns = engine.stats().device_underruns;
  server.set_frozen(true);
  std::this_thread::sleep_for(200ms);
  server.set_frozen(false);
  const std::vector<Reading> after_stall = read_while_playing(engine, song);
  const RecordedClicks truth(recorder);

  fmt::print("| Reading, against recorded clicks | Offset, ms | Jitter (RMS), ms | 99% within, ms | Readings |\n");
  fmt::print("|---|---|---|---|---|\n");
  const double heard = print_errors("Song clock", readings, &Reading::heard, truth);
  const double mixed = print_errors("Frames mixed so far", readings, &Reading::mixed, truth);
  print_errors("Song clock, from 2 s after a 200 ms stall", after_stall, &Reading::heard, truth);
  fmt::print("\n{:.0f}x less jitter (target 10x). Latency {:.1f} ms at the default setting; {} underruns.\n\n",
             mixed / heard, latency / 1ms, underruns);

  fmt::print("| Call | ns | Target |\n|---|---|---|\n");
  print_cost("heard_position", "50", [&] { return engine.heard_position(song).count(); });
  print_cost("SongClock::time", "50", [&] { return clock.time().count(); });
  print_cost("SongClock::beat", "50", [&] { return clock.beat(); });
  print_cost("steady_clock::now, which each includes", "",
             [] { return static_cast<double>(HostTime::clock::now().time_since_epoch().count()); });
  return true;
}

}  // namespace

int main() {
  if (!test::PulseServer::is_installed()) {
    fmt::print("Skipped: pulseaudio is not installed.\n");
    return 0;
  }
  test::PulseServer server;
  if (!measure_clock(server)) {
    fmt::print("The engine did not play on the test server.\n");
    return 1;
  }
  fmt::print("\n| Idle engine | Share of one core |\n|---|---|\n");
  print_idle_cost("On a device", Output::kDevice);
  server.kill();
  print_idle_cost("Looking for a device", Output::kDevice);
  print_idle_cost("Audio off", Output::kNone);
}
