// A loop crosses over to new audio when its file is edited.

#include <cmath>

#include "mixer/voices/voices.hpp"

namespace sori {

// The slot goes to a stand-in, which ends with the old audio while the voice comes in through a new one.
void Voices::swap_clip(const Order& order, const VoiceAudio& audio) {
  Playback* const voice = find(order.target);
  Playback& old = voices_[order.other];
  if (voice != nullptr) slots_.advance(*voice, now_);
  old = voice != nullptr ? *voice : Playback();
  old.handle = {order.other, static_cast<std::uint32_t>(order.value)};
  old.role = nullptr;
  old.anchor = Anchor::kNowhere;
  old.phase = Playback::Phase::kEnding;
  old.at = now_;
  if (Slot* const slot = slots_.of(old)) slot->voice = &old;
  if (slots_.spare() == 0) slots_.release(old);
  refresh(old);
  if (voice == nullptr) return;

  Playhead& head = voice->head;
  const Frame frame = head.path.at(head.place).frame * audio.clip->info.rate / voice->rate();
  voice->slot = kNoIndex;
  voice->clip = audio.clip;
  voice->feed = audio.feed;
  head.path = audio.path;
  // finish_loop may have come first.
  if (!voice->endless) head.path.exit = head.path.end;
  head.place = frame < head.path.end ? frame : head.path.start;
  head.path.enter(head.place, voice->frames());
  if (voice->begun) voice->mark = head.place;
  voice->jumped = true;
  refresh(*voice);
}

}  // namespace sori
