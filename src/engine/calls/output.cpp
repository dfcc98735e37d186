// Engine: getting the mix out, and what is heard of it.

#include "engine/core.hpp"
#include "engine/output/engine_output.hpp"

namespace sori {

int Engine::channels() const { return core_->output->channels(); }

void Engine::render(std::span<float> out) { core_->output->render(out); }

Devices& Engine::devices() { return core_->output->devices(); }

void Engine::suspend() { core_->output->suspend(); }

void Engine::resume() { core_->output->resume(); }

bool Engine::is_suspended() const { return core_->output->is_suspended(); }

void Engine::set_focused(bool focused) { core_->output->set_focused(focused); }

SongClock& Engine::song_clock() { return core_->output->song_clock(); }

Seconds Engine::heard_position(Voice voice) const {
  const double frame = core_->output->heard();
  return song_time(core_->mixer.history(), voice, frame, core_->output->anticipation_at(frame), Seconds(0));
}

}  // namespace sori
