#include "stage/soundboard/board.hpp"

#include <algorithm>

namespace sori::stage {

void Board::set_slider(Bus bus, float position) {
  audio_.set_volume(bus, slider_to_gain(std::clamp(position, 0.0F, 1.0F)), kShortFade);
}

void Board::next_track() {
  // If it fails, that is logged and the old music goes on.
  const std::size_t next = (track_ + 1) % kBoardTracks.size();
  if (audio_.play_music(kBoardTracks[next].id)) track_ = next;
}

void Board::restart() {
  audio_.preload(audio_.tag("board"));
  static_cast<void>(audio_.play_music(track().id, {.fade = kShortFade}));
}

// During a crossfade there are two, and the latest request is last.
Voice Board::song() const {
  const std::vector<MusicVoice> voices = audio_.music();
  return voices.empty() ? Voice{} : voices.back().voice;
}

Seconds Board::length() const {
  const std::optional<ClipInfo> info = audio_.info(audio_.find_sound(track().id));
  return info ? info->length() : Seconds(0);
}

// Short of the very end, where a loop would be back at its start.
void Board::seek(float share) { audio_.seek(song(), length() * std::clamp(share, 0.0F, 0.995F), kShortFade); }

}  // namespace sori::stage
