#include "engine/commands/dispatcher.hpp"

#include <algorithm>

namespace sori {

Dispatcher::Dispatcher(const Config& config, Mixer& mixer, const Renderer& renderer, VoiceBook& voices,
                       GroupBook& groups)
    : mixer_(mixer),
      renderer_(renderer),
      voices_(voices),
      groups_(groups),
      max_queued_(config.max_queued),
      max_scheduled_(config.max_scheduled),
      tickets_(mixer.tickets(), max_scheduled_),
      recording_(config.record) {}

HWY_INLINE Intent* Dispatcher::intent_of(Target target) {
  if (target.is_voice) {
    VoiceRecord* const voice = voices_.find(target);
    return voice != nullptr ? &voice->intent : nullptr;
  }
  GroupRecord* const group = groups_.find(target);
  return group != nullptr ? &group->intent : nullptr;
}

Dispatcher::OpenBatch* Dispatcher::own_batch() {
  if (batches_.empty()) return nullptr;
  const auto found = std::ranges::find(batches_, std::this_thread::get_id(), &OpenBatch::thread);
  return found != batches_.end() ? &*found : nullptr;
}

// A command for a voice must not overtake its play, even when that is in another thread's batch.
Dispatcher::OpenBatch* Dispatcher::batch_holding(Target target) {
  if (batches_.empty() || !target.is_voice || target.index >= voices_.used()) return nullptr;
  for (OpenBatch& batch : batches_) {
    if (std::ranges::binary_search(batch.plays, voices_[target.index].played)) return &batch;
  }
  return nullptr;
}

Dispatcher::Scope Dispatcher::scope() {
  const OpenBatch* const batch = own_batch();
  return batch != nullptr ? batch->scopes.back() : Scope{};
}

// Whether it is for a voice that has been stopped, or has ended. A report is answered even then.
bool Dispatcher::is_moot(const Order& order) {
  if (!order.target.is_voice || order.verb == Verb::kReport) return false;
  const VoiceRecord* const voice = voices_.find(order.target);
  if (voice == nullptr) return true;
  // Its layers may still sound for triggers that have merged with it.
  if (order.other != kNoIndex && order.verb != Verb::kPlay) return false;
  return voice->intent.stopped != 0 || mixer_.history().latest(order.target.index).state == VoiceState::kStopped;
}

// Only a full schedule is searched, so that no stop pays for this, and a search that finds little waits a block.
void Dispatcher::drop_moot_orders() {
  if (searched_in_vain_at_ == mixer_.frontier()) return;
  const std::vector<Ticket> moot = tickets_.find_moot([this](const Order& order) { return is_moot(order); });
  const std::size_t before = tickets_.orders();
  for (const Ticket ticket : moot) withdraw(ticket);
  if (before - tickets_.orders() < max_scheduled_ / 16) searched_in_vain_at_ = mixer_.frontier();
}

bool Dispatcher::can_schedule(Ticket batch) {
  if (mixer_.backlog() + held_ >= max_queued_ + max_scheduled_) return false;
  if (tickets_.is_full()) drop_moot_orders();
  return batch ? tickets_.has_room_in(batch) : !tickets_.is_full();
}

bool Dispatcher::admits_awkward_play(Frame at) {
  catch_up();
  const Ticket batch = at == kNow ? scope().ticket : Ticket{};
  if (batch && !tickets_.is_open(batch)) return false;
  const bool timed = batch || frame_for(at) >= renderer_.delivered();
  if (has_room() && (!timed || can_schedule(batch))) return true;
  ++dropped_;
  return false;
}

// The order is for a later frame, or is in a batch that is.
void Dispatcher::schedule(Order& order) {
  if (!can_schedule(order.ticket)) {
    // Early is better than never: a stop must not be lost, nor a setter's last value.
    order.at = kNow;
    order.ticket = {};
    ++dropped_;
  } else if (order.ticket) {
    tickets_.add(order);
  } else {
    order.ticket = tickets_.open(order.at);
    tickets_.add(order);
    tickets_.done(order.ticket);
  }
}

Ticket Dispatcher::send_draft(Command& draft) {
  Order& order = draft.order;
  Intent* const intent = intent_of(order.target);
  if (intent == nullptr && order.verb != Verb::kReport) return {};
  OpenBatch* const own = own_batch();
  if (own != nullptr && order.at == kNow) {
    const Scope& batch = own->scopes.back();
    if (batch.ticket && !tickets_.is_open(batch.ticket)) return {};
    order.at = batch.at;
    order.ticket = batch.ticket;
  }
  if (order.ticket || order.at >= renderer_.delivered()) schedule(order);
  const Ticket ticket = order.ticket;
  if (!ticket && intent != nullptr) intent->apply(order);

  if (ticket || order.verb == Verb::kPlay || has_room()) {
    const bool others_are_open = batches_.size() > (own != nullptr ? 1U : 0U);
    OpenBatch* const holder = others_are_open ? batch_holding(order.target) : nullptr;
    pass_on(draft, holder != nullptr ? holder : own);
  } else if (intent != nullptr) {
    hold_back(order, *intent);
  }
  return ticket;
}

void Dispatcher::send_urgent(const Command& command) {
  pass_on(*std::construct_at(mixer_.draft(), command), batch_holding(command.order.target));
}

void Dispatcher::send_untimed(const Command& command) {
  pass_on(*std::construct_at(mixer_.draft(), command), own_batch());
}

void Dispatcher::pass_on(const Command& draft, OpenBatch* batch) {
  // A batch closes in a destructor, where running out of memory could not be reported.
  if (batch != nullptr || held_ > 0) mixer_.reserve(held_ + 1);
  if (batch == nullptr) {
    note_pushed(draft.order, mixer_.push_draft());
    return publish();
  }
  if (draft.order.verb == Verb::kPlay) {
    batch->plays.push_back(unsent_ + 1);
    for_each_voice_of(draft, [&](Voice voice) { voices_[voice.index].played = unsent_ + 1; });
  }
  batch->commands.push_back(draft);
  ++held_;
  stamp(draft.order, ++unsent_);
}

HWY_INLINE void Dispatcher::note_pushed(const Order& order, Sequence sequence) {
  if (order.verb == Verb::kStop) last_stop_ = sequence;
  if (order.ticket) tickets_.done(order.ticket, sequence);
  stamp(order, sequence);
}

HWY_INLINE void Dispatcher::stamp(const Order& order, Sequence sequence) {
  if (order.verb == Verb::kPlay) {
    voices_[order.target.index].played = sequence;
  } else if (Intent* const intent = !order.ticket && Intent::is_stamped(order) ? intent_of(order.target) : nullptr) {
    intent->stamp(order, sequence);
  }
}

void Dispatcher::hold_back(Order order, const Intent& intent) {
  if (order.verb == Verb::kMultiplyVolume) {
    order.verb = Verb::kSetVolume;
    order.value = intent.volume;
  }
  const std::uint32_t which = order.other != kNoIndex ? order.other : order.target.generation;
  const auto [place, is_new] =
      overflow_places_.try_emplace({order.target.is_voice, order.target.index, which, order.verb});
  if (!is_new) {
    if (order.verb == Verb::kStop) order.fade = std::min(order.fade, place->second->fade);
    overflow_.erase(place->second);
    ++dropped_;
  }
  place->second = overflow_.insert(overflow_.end(), order);
  stamp(order, ++unsent_);
  note_holds();
}

void Dispatcher::retire_tickets() {
  const Sequence applied = renderer_.applied();
  tickets_.retire(applied, renderer_.delivered(), [this](const Order& order) {
    if (Intent* const intent = intent_of(order.target)) intent->apply(order);
  });
}

void Dispatcher::send_overflow() {
  // What an open batch holds was asked for earlier.
  if (held_ > 0 || mixer_.backlog() >= max_queued_) return;
  for (const Order& order : overflow_) note_pushed(order, mixer_.push({order}));
  publish();
  overflow_.clear();
  overflow_places_.clear();
  note_holds();
}

Ticket Dispatcher::open_batch(Frame at) {
  Scope inner = scope();
  inner.owns_ticket = false;
  if (at != kNow) {
    const bool timed = at >= renderer_.delivered() && can_schedule({});
    inner = {at, timed ? tickets_.open(at) : Ticket{}, timed};
  }
  if (OpenBatch* const batch = own_batch()) {
    batch->scopes.push_back(inner);
  } else {
    spare_.thread = std::this_thread::get_id();
    spare_.scopes.assign(1, inner);
    spare_.commands.clear();
    spare_.plays.clear();
    batches_.push_back(std::move(spare_));
  }
  note_holds();
  return inner.ticket;
}

void Dispatcher::close_batch() {
  OpenBatch* const batch = own_batch();
  if (batch == nullptr) return;
  if (batch->scopes.back().owns_ticket) tickets_.done(batch->scopes.back().ticket);
  batch->scopes.pop_back();
  if (!batch->scopes.empty()) return;
  for (const Command& command : batch->commands) note_pushed(command.order, mixer_.push(command));
  publish();
  held_ -= batch->commands.size();
  spare_ = std::move(*batch);
  batches_.erase(batches_.begin() + (batch - batches_.data()));
  note_holds();
}

TicketBook::Cancellation Dispatcher::withdraw(Ticket ticket) {
  TicketBook::Cancellation outcome = tickets_.cancel(ticket);
  if (outcome.cancelled && recording_) mixer_.feedback().tape->cancelled(ticket);
  return outcome;
}

bool Dispatcher::cancel(Ticket ticket) {
  const auto [cancelled, orders] = withdraw(ticket);
  for (const Order& order : orders) {
    if (order.verb == Verb::kPlay) send_urgent({{.verb = Verb::kStop, .target = order.target}});
  }
  return cancelled;
}

}  // namespace sori
