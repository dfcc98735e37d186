#include "effects/chain.hpp"

#include "dsp/mix.hpp"

namespace sori {

static_assert(Insert::kFirstParameter + kMaxEffectParameters < 0xFF);

void Chain::take_arrivals() {
  arrivals_.drain([this](Link* link, std::uint64_t) {
    Link** place = &first_;
    for (Link* other = first_; other != nullptr; other = other->next) {
      if (std::ranges::find(link->after, other->id) != link->after.end()) place = &other->next;
    }
    link->next = *place;
    *place = link;
  });
}

void Chain::obey(std::uint32_t what, double value, Frame fade, Frame now) {
  take_arrivals();
  for (Link* link = first_; link != nullptr; link = link->next) {
    if (link->id == id_in(what)) link->insert.obey(control_in(what), value, fade, now, at_rest_ || now == 0);
  }
  busy_ = true;
}

bool Chain::wants(bool sounding) {
  if (busy_ || (sounding && first_ != nullptr)) return true;
  at_rest_ = !sounding;
  return false;
}

bool Chain::process(Block& block, const Insert::Pass& pass, bool sounding) {
  // Voices that play silence wake nothing.
  sounding = sounding && peak_of(block.front().data(), pass.channels * kBlockFrames) > 0;
  at_rest_ = !sounding;
  busy_ = false;
  const Frame end = pass.start + kBlockFrames;
  for (Link** place = &first_; *place != nullptr;) {
    Link& link = **place;
    Insert& insert = link.insert;
    const Insert::Outcome outcome = insert.process(block, pass, sounding);
    sounding = outcome != Insert::Outcome::kSilent;
    if (outcome == Insert::Outcome::kFaulted) news_.changed = true;
    if (insert.is_loud()) news_.sounded_until.store(end, std::memory_order_relaxed);
    if (insert.is_awake()) news_.ran_until.store(end, std::memory_order_release);
    if (insert.is_removed() && insert.is_out(end)) {
      *place = link.next;
      link.released = true;
      news_.changed = true;
      continue;
    }
    at_rest_ = at_rest_ && !insert.is_awake();
    busy_ = busy_ || insert.is_awake() || insert.is_removed();
    place = &link.next;
  }
  return sounding;
}

}  // namespace sori
