// Engine: getting the mix out, and what is heard of it.

#include "engine/core.hpp"
#include "engine/outlet.hpp"

namespace sori {

int Engine::channels() const { return core_->outlet->channels(); }

void Engine::render(std::span<float> out) { core_->outlet->render(out); }

Devices& Engine::devices() { return core_->outlet->devices(); }

void Engine::suspend() { core_->outlet->suspend(); }

void Engine::resume() { core_->outlet->resume(); }

bool Engine::is_suspended() const { return core_->outlet->is_suspended(); }

void Engine::set_focused(bool focused) { core_->outlet->set_focused(focused); }

SongClock& Engine::song_clock() { return core_->outlet->song_clock(); }

Seconds Engine::heard_position(Voice voice) const {
  const double frame = core_->outlet->heard();
  return song_time(core_->mixer.history(), voice, frame, core_->outlet->anticipation_at(frame), Seconds(0));
}

}  // namespace sori
