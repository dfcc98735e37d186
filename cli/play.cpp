#include "play.hpp"

#include <fmt/core.h>

#include <array>
#include <cstdio>
#include <thread>

#include "interrupt.hpp"
#include "report_line.hpp"
#include "sori/devices.hpp"
#include "sori/engine.hpp"
#include "sori/timeline.hpp"
#include "status_line.hpp"

namespace sori::cli {
namespace {

using namespace std::chrono_literals;

constexpr auto kPlayTick = 30ms;
constexpr auto kInterruptFade = 300ms;

// JSON starts with a bracket or a comment, perhaps after white space or a byte order mark. A tracker module starts with
// its title, which may look the same, so text that is audio as well counts as audio.
Result<bool> is_timeline(const std::string& path) {
  const auto reader = native_file_system()->open(path);
  if (!reader) return fail(fmt::format("{}: {}", path, reader.error().message));
  std::array<char, 4096> bytes{};
  const std::string_view start(bytes.data(), (*reader)->read(0, std::as_writable_bytes(std::span(bytes))).value_or(0));
  const std::size_t first = start.find_first_not_of(" \t\r\n\xEF\xBB\xBF\xFF\xFE");
  return first != std::string_view::npos && std::string_view("{[/").find(start[first]) != std::string_view::npos &&
         !open_decoder(path);
}

// What the person at the terminal sees and does while an engine plays.
class Listening {
 public:
  explicit Listening(const PlayRequest& request) : request_(request) {}

  Config config() const { return {.device = request_.device}; }

  /// A device that is not among the outputs is a mistake, unless there are none yet.
  Result<> attach(Engine& engine) {
    meter_ = engine.meter(engine.bus("master"));
    if (request_.device.empty() || engine.devices().list().empty()) return {};
    return engine.devices().choose(request_.device);
  }

  void report(const VoiceReport& report) {
    line_.clear();
    print_report(report);
    std::fflush(stdout);
  }

  /// Shows the state and waits a moment. False once the person has asked to stop, and the sound has faded out.
  bool tick(Engine& engine, Seconds position, Seconds length) {
    follow_device(engine);
    line_.show(position, length, meter_);
    std::this_thread::sleep_for(kPlayTick);
    if (!interrupted()) return true;
    engine.stop(engine.bus("master"), kInterruptFade);
    std::this_thread::sleep_for(kInterruptFade + engine.devices().latency());
    return false;
  }

 private:
  void follow_device(Engine& engine) {
    const auto active = engine.devices().active();
    if (active.has_value() == had_device_) return;
    had_device_ = active.has_value();
    line_.clear();
    fmt::print(stderr, "sori: {}\n",
               active ? "playing on " + active->name
                      : "warning: there is no audio device; playing silently until one appears");
  }

  const PlayRequest& request_;
  StatusLine line_;
  Meter meter_;
  bool had_device_ = true;
};

Result<> play_audio_file(const PlayRequest& request) {
  Listening listening(request);
  Engine engine(listening.config());
  const auto sound = engine.load(request.file);
  if (!sound) return fail(sound.error());
  if (auto chosen = listening.attach(engine); !chosen) return chosen;
  const Seconds length = engine.info(*sound)->length();

  const Voice voice = engine.play(*sound, {.loop = request.loop});
  while (listening.tick(engine, engine.heard_position(voice), length)) {
    while (const auto notification = engine.poll()) {
      if (notification->kind != Notification::Kind::kFinished) continue;
      if (notification->reason == EndReason::kFailed) return fail(request.file + ": it could not be read to its end");
      return {};
    }
  }
  return {};
}

Result<> play_timeline(const PlayRequest& request) {
  Listening listening(request);
  // Each pass has a new engine, so that it starts from the same buses and volumes as the first.
  do {
    auto timeline =
        Timeline::open(request.file, listening.config(), [&](const VoiceReport& report) { listening.report(report); });
    if (!timeline) return fail(timeline.error());
    Engine& engine = timeline->engine();
    if (auto chosen = listening.attach(engine); !chosen) return chosen;
    const Seconds length = timeline->expected_length();
    while (!timeline->finished()) {
      if (auto updated = timeline->update(); !updated) return updated;
      if (!listening.tick(engine, timeline->position(), length)) return {};
    }
    std::this_thread::sleep_for(engine.devices().latency());
  } while (request.loop);
  return {};
}

}  // namespace

Result<> play(const PlayRequest& request) {
  const auto timeline = is_timeline(request.file);
  if (!timeline) return fail(timeline.error());
  catch_interrupts();
  return *timeline ? play_timeline(request) : play_audio_file(request);
}

bool has_output() { return Engine().devices().active().has_value(); }

}  // namespace sori::cli
