// Kills and restarts a private PulseAudio server under a playing engine: how soon sound is back, and what leaks.
#include <fmt/core.h>
#include <malloc.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <sori/sori.hpp>
#include <thread>

#include "support/pulse_server.hpp"
#include "support/timing.hpp"

namespace {

using namespace sori;
using namespace std::chrono_literals;

constexpr int kRestarts = 50;
/// Libraries fill their caches during the first few.
constexpr int kWarmUps = 3;

struct Holdings {
  std::ptrdiff_t files = entries("/proc/self/fd");
  std::ptrdiff_t threads = entries("/proc/self/task");
  std::size_t heap_bytes = mallinfo2().uordblks;

  static std::ptrdiff_t entries(const char* folder) {
    return std::distance(std::filesystem::directory_iterator(folder), {});
  }
};

/// From launching the server to recording sound from it. Nothing if none came.
std::optional<Seconds> restart(test::PulseServer& server, Seconds downtime) {
  server.kill();
  std::this_thread::sleep_for(downtime);
  const HostTime launched = HostTime::clock::now();
  server.start();
  const test::PulseRecorder recorder("a");
  const auto has_sound = [&] { return std::ranges::any_of(recorder.samples(), [](float x) { return x > 0.1F; }); };
  if (!test::eventually(has_sound, 10s)) return std::nullopt;
  return HostTime::clock::now() - launched;
}

}  // namespace

int main() {
  if (!test::PulseServer::is_installed()) {
    fmt::print("Skipped: pulseaudio is not installed.\n");
    return 0;
  }
  test::PulseServer server;
  Engine engine({.log = [](LogLevel, std::string_view) {}});
  const Sound sound = engine.load_pcm(std::vector<float>(600 * 1000, 0.5F), {.rate = 1000}).value();
  const Voice voice = engine.play(sound);
  const HostTime started = HostTime::clock::now();

  std::vector<double> waits;
  waits.reserve(kRestarts);
  Holdings before;
  for (int round = -kWarmUps; round < kRestarts; ++round) {
    if (round == 0) before = {};
    const std::optional<Seconds> wait = restart(server, (round + kWarmUps) * 37 % 200 * 1ms);
    if (!wait) {
      fmt::print("Sound did not come back after restart {}.\n", round + 1);
      return 1;
    }
    if (round >= 0) waits.push_back(*wait / 1ms);
    while (engine.poll()) continue;
  }
  const Holdings now;
  const Seconds elapsed = HostTime::clock::now() - started;

  fmt::print("| {} server restarts | Measured | Target |\n|---|---|---|\n", kRestarts);
  fmt::print("| Launch to sound, median | {:.0f} ms | |\n", bench::quantile(waits, 0.5));
  fmt::print("| Launch to sound, worst | {:.0f} ms | 1000 ms |\n", std::ranges::max(waits));
  fmt::print("| Song time, in {:.2f} s | {:.2f} s | |\n", elapsed.count(), engine.heard_position(voice).count());
  fmt::print("| Open files | {} to {} | no growth |\n", before.files, now.files);
  fmt::print("| Threads | {} to {} | no growth |\n", before.threads, now.threads);
  fmt::print("| Heap | {} to {} KiB | level, but for the allocator's caches |\n", before.heap_bytes / 1024,
             now.heap_bytes / 1024);
}
