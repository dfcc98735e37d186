// Engine: its lifetime, time, and what it has to tell.

#include <cmath>

#include "engine/core.hpp"
#include "engine/output/engine_output.hpp"

namespace sori {

Engine::Engine(Config config) : core_(std::make_unique<EngineCore>(std::move(config))) {}

// The watch's thread calls the engine.
Engine::~Engine() { core_->bank_watch.reset(); }

int Engine::rate() const { return core_->config.rate; }

Frame Engine::frame() const { return core_->renderer.delivered(); }

Frame Engine::earliest_frame() const { return core_->mixer.frontier() + core_->output->lead(); }

Frame Engine::to_frames(Seconds duration) const {
  const double frames = duration.count() * rate();
  return std::abs(frames) < static_cast<double>(kNever) ? std::llround(frames) : frames > 0 ? kNever : -kNever;
}

Batch Engine::batch(Frame at) { return {*core_, at}; }

Batch::Batch(EngineCore& core, Frame at) : core_(core) {
  const EngineCore::Lock lock(core_);
  ticket_ = core_.dispatcher.open_batch(at);
}

Batch::~Batch() {
  const EngineCore::Lock lock(core_);
  core_.dispatcher.close_batch();
}

bool Engine::cancel(Ticket ticket) {
  const EngineCore::Lock lock(*core_);
  return core_->dispatcher.cancel(ticket);
}

std::optional<Notification> Engine::poll() {
  if (auto own = core_->output->poll()) return own;
  const Frame heard = core_->output->heard_frame();
  std::optional<Notification> notification;
  {
    const EngineCore::Lock lock(*core_);
    core_->collect();
    notification = core_->inbox.take(heard);
  }
  if (notification) notification->time = core_->output->time_of(notification->voice ? notification->frame : heard);
  return notification;
}

Stats Engine::stats() const {
  Stats stats;
  {
    const EngineCore::Lock lock(*core_);
    core_->collect();
    const Feedback& feedback = core_->mixer.feedback();
    stats = {.voices = core_->voices.count(),
             .heard_voices = static_cast<int>(feedback.heard_voices.get()),
             .virtual_voices = static_cast<int>(feedback.virtual_voices.get()),
             .cpu_load = core_->cpu_load.load(std::memory_order_relaxed),
             .stream_underruns = feedback.stream_underruns.get(),
             .dropped_commands = core_->dispatcher.dropped(),
             .late_commands = feedback.late_commands.get(),
             .stolen_voices = core_->stolen_voices,
             .late_voices = core_->late_voices,
             .dropped_notifications = core_->inbox.dropped() + feedback.lost_events.get()};
  }
  stats.device_underruns = core_->output->underruns();
  stats.clip_bytes = core_->store.clip_bytes();
  stats.stream_bytes = core_->store.stream_bytes();
  return stats;
}

}  // namespace sori
