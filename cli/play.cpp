#include "play.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <cstdio>
#include <deque>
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
// It must outlast the loading of a timeline's sounds for the next pass.
constexpr auto kRenderAhead = 4s;

// JSON starts with a bracket or a comment, perhaps after white space or a byte order mark. A tracker module starts with
// its title, which may look the same, so text that is audio as well counts as audio. A ZIP may hold a recording.
Result<bool> is_timeline(const std::string& path) {
  const auto reader = native_file_system()->open(path);
  if (!reader) return fail(fmt::format("{}: {}", path, reader.error().message));
  std::array<char, 4096> bytes{};
  const std::string_view start(bytes.data(), (*reader)->read(0, std::as_writable_bytes(std::span(bytes))).value_or(0));
  if (start.starts_with("PK\3\4")) return true;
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

// Plays timelines by rendering them a little ahead of the device. So what is heard is what `sori render` writes, and
// one pass can follow another with no gap.
class TimelinePlayer {
 public:
  explicit TimelinePlayer(const PlayRequest& request)
      : request_(request), engine_({.device = request.device}), listening_(request) {}

  Result<> play() {
    if (auto chosen = listening_.attach(engine_); !chosen) return chosen;
    // Each pass reads the file again, into an engine of its own.
    do {
      starts_.push_back(pushed_);
      if (auto played = play_once(); !played) return stopped_ ? Result<>() : played;
    } while (request_.loop && pushed_ > starts_.back());
    if (!ramp_out()) return {};
    queue_->close();
    while (engine_.state(voice_) != VoiceState::kStopped) {
      if (!tick()) return {};
    }
    for (const auto& [frame, report] : reports_) listening_.report(report);
    std::this_thread::sleep_for(engine_.devices().latency());
    return {};
  }

 private:
  Result<> play_once() {
    const Config config{.output = Output::kOffline,
                        .rate = queue_ ? format_.rate : engine_.rate(),
                        .channels = queue_ ? format_.channels : engine_.channels()};
    auto timeline = Timeline::open(request_.file, config, [this](const VoiceReport& report) {
      reports_.emplace_back(starts_.back() + std::llround(report.at.count() * format_.rate), report);
    });
    if (!timeline) return fail(timeline.error());
    length_ = timeline->expected_length();
    // A recording has a format of its own.
    const PcmFormat format{.rate = timeline->engine().rate(), .channels = timeline->engine().channels()};
    if (!queue_) {
      auto made = PcmQueue::make(format_ = format, kRenderAhead);
      if (!made) return fail(made.error());
      queue_ = std::move(*made);
    } else if (format.rate != format_.rate || format.channels != format_.channels) {
      return fail(request_.file + ": its rate or its channels changed while it played");
    }
    return timeline->render(
        [this](std::span<const float> mix) { return push(mix) ? Result<>() : fail("interrupted"); });
  }

  // False if it was interrupted.
  bool push(std::span<const float> mix) {
    if (!mix.empty()) last_frame_.assign(mix.end() - format_.channels, mix.end());
    while (true) {
      const std::size_t frames = queue_->push(mix);
      pushed_ += static_cast<Frame>(frames);
      mix = mix.subspan(frames * format_.channels);
      if (!voice_) voice_ = engine_.play(*queue_);
      if (mix.empty() && !interrupted()) return true;
      if (!tick()) return false;
    }
  }

  // A "length" may cut a sound short.
  bool ramp_out() {
    const auto frames = static_cast<int>(kDeclick.count() * format_.rate);
    std::vector<float> ramp;
    for (int left = frames - 1; left >= 0; --left) {
      for (const float sample : last_frame_)
        ramp.push_back(sample * static_cast<float>(left) / static_cast<float>(frames));
    }
    return push(ramp);
  }

  bool tick() {
    const Frame played = pushed_ - queue_->queued();
    while (starts_.size() > 1 && starts_[1] <= played) starts_.pop_front();
    for (; !reports_.empty() && reports_.front().first <= played; reports_.pop_front())
      listening_.report(reports_.front().second);
    stopped_ =
        !listening_.tick(engine_, Seconds(static_cast<double>(played - starts_.front()) / format_.rate), length_);
    return !stopped_;
  }

  const PlayRequest& request_;
  Engine engine_;
  Listening listening_;
  PcmFormat format_;
  std::optional<PcmQueue> queue_;
  Voice voice_;
  Seconds length_{0};
  std::vector<float> last_frame_;
  bool stopped_ = false;
  // In frames of the queue: how far it has been filled, where each pass starts, and when each report is due.
  Frame pushed_ = 0;
  std::deque<Frame> starts_;
  std::deque<std::pair<Frame, VoiceReport>> reports_;
};

}  // namespace

Result<> play(const PlayRequest& request) {
  const auto timeline = is_timeline(request.file);
  if (!timeline) return fail(timeline.error());
  catch_interrupts();
  return *timeline ? TimelinePlayer(request).play() : play_audio_file(request);
}

bool has_output() { return Engine().devices().active().has_value(); }

}  // namespace sori::cli
