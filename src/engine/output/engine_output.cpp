#include "engine/output/engine_output.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <string>

#include "base/text.hpp"
#include "device/cubeb_backend.hpp"
#include "engine/music/music_book.hpp"

namespace sori {
namespace {

bool environment_allows_devices(const Logger& log) {
  const char* const variable = std::getenv("SORI_AUDIO");
  const std::string value = upper_case(variable != nullptr ? variable : "");
  if (value == "OFF" || value == "0") return false;
  if (!value.empty() && value != "ON" && value != "1") {
    log.warn(fmt::format("SORI_AUDIO is \"{}\", which is neither \"on\" nor \"off\"; audio stays on", variable));
  }
  return true;
}

std::shared_ptr<Backend> backend_for(const Config& config, const Logger& log) {
  if (config.output != Output::kDevice || !environment_allows_devices(log)) return nullptr;
  if (config.backend) return config.backend;
  std::shared_ptr<Backend> system = make_cubeb_backend();
  if (!system) log.warn("this build has no cubeb and Config::backend is empty, so nothing will be heard");
  return system;
}

}  // namespace

EngineOutput::EngineOutput(EngineCore& core)
    : core_(core),
      backend_(backend_for(core.config, core.logger)),
      playout_(core, core.config.backend ? core.config.backend->clock() : steady_host_clock(), core.config.rate,
               core.config.channels == 0 ? 2 : core.config.channels),
      board_(playout_, {core.config.device, core.config.latency},
             [this] {
               if (supervisor_) supervisor_->wake();
             }),
      song_clock_(core, *this),
      fader_(core.config.rate, true) {
  if (core.config.output == Output::kManual || core.config.output == Output::kOffline) return;
  supervisor_ = std::make_unique<Supervisor>(playout_, board_, backend_.get(), core.config.channels, core.logger);
  supervisor_->start();
}

double EngineOutput::heard_at(HostTime moment) const {
  const HostTime now = playout_.clock().now();
  if (supervisor_ && moment <= now) return playout_.heard().frame_at(moment);
  const double frame = supervisor_ ? playout_.heard().frame_at(now) : heard();
  const Seconds ahead = Seconds(moment.time_since_epoch()) - Seconds(now.time_since_epoch());
  return is_suspended() ? frame : frame + ahead.count() * playout_.rate();
}

HostTime EngineOutput::time_of(Frame frame) const {
  if (supervisor_) return playout_.heard().time_of(static_cast<double>(frame));
  return after(playout_.clock().now(), Seconds((static_cast<double>(frame) - heard()) / playout_.rate()));
}

// The mixer works in whole blocks, so a callback can take it that much further than it asks.
Frame EngineOutput::lead() const { return round_up_to_block(playout_.burst); }

std::optional<Notification> EngineOutput::poll() {
  if (std::optional<Notification> news = board_.poll()) return news;
  return song_clock_.poll();
}

void EngineOutput::render(std::span<float> out) {
  const int count = channels();
  const bool suspended = is_suspended();
  std::size_t frames = supervisor_ ? 0 : out.size() / count;
  if (suspended) frames = std::min(frames, fader_.frames_to_silence());
  const std::span<float> played = out.first(frames * count);
  std::ranges::fill(out.subspan(played.size()), 0.0F);
  if (played.empty()) return;

  if (core_.config.output == Output::kOffline) {
    pull_offline(played);
  } else {
    playout_.burst.store(static_cast<Frame>(frames), std::memory_order_relaxed);
    core_.pull(played, count);
  }
  fader_.apply(played, count, !suspended && !playout_.muted);
}

// With no service thread, a playlist is kept ahead from here, however long the pull.
void EngineOutput::pull_offline(std::span<float> out) {
  while (!out.empty()) {
    std::size_t samples = out.size();
    {
      const EngineCore::Lock lock(core_);
      core_.music->tend();
      if (core_.music->has_playlist_running()) samples = std::min(samples, std::size_t{kBlockFrames} * channels());
    }
    core_.store.wait_for_loads();
    {
      const EngineCore::Lock lock(core_);
      core_.library.release_withheld();
      core_.collect();
    }
    core_.pull(out.first(samples), channels());
    out = out.subspan(samples);
  }
}

void EngineOutput::suspend() {
  playout_.suspended = true;
  if (supervisor_) supervisor_->suspend();
}

void EngineOutput::resume() {
  if (supervisor_) return supervisor_->resume();
  playout_.suspended = false;
}

}  // namespace sori
