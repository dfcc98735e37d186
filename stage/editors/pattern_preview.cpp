#include "stage/editors/pattern_preview.hpp"

#include <utility>

#include "sori/engine.hpp"
#include "stage/units/unit.hpp"

namespace sori::stage {

Result<> PatternPreview::choose_sound(const std::string& path) {
  return audio_.load(path).map([&](Sound sound) {
    if (voice_) audio_.stop(voice_);
    if (const Sound old = std::exchange(sound_, sound)) audio_.unload(old);
    sound_path_ = path;
    if (is_playing_) start_voice();
  });
}

void PatternPreview::start_voice() { voice_ = audio_.play(sound_, {.loop = true, .emitter = emitter_}); }

void PatternPreview::play(const Route& route) {
  stop();
  is_playing_ = true;
  emitter_ = audio_.add_emitter(heard_at(route.at(time_).place));
  start_voice();
}

void PatternPreview::stop() {
  if (!std::exchange(is_playing_, false)) return;
  audio_.stop(voice_, Seconds(0.03));
  audio_.remove(emitter_);
  time_ = Seconds(0);
}

void PatternPreview::update(const Route& route, Seconds step) {
  if (!is_playing_) return;
  time_ += step;
  // The route is known ahead, so a glide gets there on time, where a plain move would trail by its smoothing.
  audio_.set_position(emitter_, heard_at(route.at(time_).place), step);
}

}  // namespace sori::stage
