#pragma once

#include <hwy/base.h>

#include <atomic>
#include <cstdint>
#include <list>
#include <map>
#include <new>
#include <span>
#include <thread>
#include <tuple>
#include <vector>

#include "engine/commands/ticket_book.hpp"
#include "engine/group_book.hpp"
#include "engine/voices/voice_book.hpp"
#include "mixer/renderer.hpp"

namespace sori {

/// Gets commands to the mixer in one order, whichever thread made them: at once, with their batch, or, when the queue
/// is full, as soon as there is room. Callers hold the engine's lock.
class Dispatcher {
 public:
  Dispatcher(const Config& config, Mixer& mixer, const Renderer& renderer, VoiceBook& voices, GroupBook& groups);

  /// Whether a play for frame `at` can be sent. If not, it is counted as dropped.
  bool admits_play(Frame at) { return (at == kNow && is_clear()) || admits_awkward_play(at); }
  /// The frame that a command of this thread will act on, given the one that it asks for. It is no later than kNever,
  /// so a duration can be added to it.
  HWY_INLINE Frame frame_for(Frame at) { return std::min(at != kNow || batches_.empty() ? at : scope().at, kNever); }

  /// Whether nothing is being held back, so that a position may go by the table. Any thread, with no lock.
  bool is_direct() const { return direct_.load(std::memory_order_acquire); }

  /// For a play that has been admitted. `draft` is the mixer's.
  HWY_INLINE void send_play(Command& draft, VoiceRecord& record) {
    if (draft.order.at != kNow || !batches_.empty()) return static_cast<void>(send_draft(draft));
    record.played = mixer_.push_draft();
    publish();
  }
  /// For an order that is part of the play just sent, and that no getter shows. It need not wait for the play's
  /// frame.
  HWY_INLINE void send_with_play(const Order& order) {
    Command& draft = *::new (mixer_.draft()) Command{order};
    if (!batches_.empty()) return pass_on(draft, own_batch());
    mixer_.push_draft();
    publish();
  }
  /// Sends what a game asked for. A stale target is dropped here.
  HWY_INLINE Ticket send(const Order& order) {
    catch_up();
    return send_draft(*::new (mixer_.draft()) Command{order});
  }
  /// Sends the engine's own business, which neither a batch nor a full queue may hold up.
  void send_urgent(const Command& command);
  /// The same, but after what this thread's batch holds so far.
  void send_untimed(const Command& command);

  /// What is sent in its scope, under the lock, reaches the mixer in one block. It costs nothing, unlike a batch.
  class Burst {
   public:
    explicit Burst(Dispatcher& dispatcher) : dispatcher_(dispatcher) { ++dispatcher.bursts_; }
    ~Burst() {
      --dispatcher_.bursts_;
      dispatcher_.publish();
    }
    Burst(const Burst&) = delete;
    Burst& operator=(const Burst&) = delete;

   private:
    Dispatcher& dispatcher_;
  };

  /// A batch that lasts for a scope under the lock. Left open by an exception, it would hold the thread's calls for
  /// ever.
  class Together {
   public:
    explicit Together(Dispatcher& dispatcher, Frame at = kNow)
        : ticket(dispatcher.open_batch(at)), dispatcher_(dispatcher) {}
    ~Together() { dispatcher_.close_batch(); }
    Together(const Together&) = delete;
    Together& operator=(const Together&) = delete;

    const Ticket ticket;

   private:
    Dispatcher& dispatcher_;
  };

  Ticket open_batch(Frame at);
  void close_batch();
  /// What the batch that this thread has open holds so far.
  std::span<Command> batched() { return own_batch()->commands; }
  bool cancel(Ticket ticket);
  /// False once it has been cancelled, or is known to have been carried out.
  bool is_waiting(Ticket ticket) const { return tickets_.is_open(ticket); }

  /// Brings the intents up to date with timed commands, and sends on what a full queue held back.
  void catch_up() {
    if (tickets_.first_frame() <= renderer_.delivered()) retire_tickets();
    if (!overflow_.empty()) send_overflow();
  }

  /// Whether every stop that was asked for at once has been heard.
  bool stops_are_done() const { return is_direct() && last_stop_ <= renderer_.applied(); }

  std::uint64_t dropped() const { return dropped_; }

 private:
  struct Scope {
    Frame at = kNow;
    Ticket ticket;
    bool owns_ticket = false;
  };
  struct OpenBatch {
    std::thread::id thread;
    std::vector<Scope> scopes;
    std::vector<Command> commands;
    // What its plays were stamped with, in order.
    std::vector<Sequence> plays;
  };
  using OverflowKey = std::tuple<bool, std::uint32_t, std::uint32_t, Verb>;

  bool has_room() const { return overflow_.empty() && mixer_.backlog() + held_ < max_queued_; }
  void note_holds() { direct_.store(!recording_ && batches_.empty() && overflow_.empty(), std::memory_order_release); }
  bool is_clear() const { return batches_.empty() && has_room(); }
  void retire_tickets();
  void send_overflow();
  /// A draft is the mixer's, so that a command is written where it will lie.
  Ticket send_draft(Command& draft);
  void schedule(Order& order);
  bool admits_awkward_play(Frame at);
  bool can_schedule(Ticket batch);
  bool is_moot(const Order& order);
  void drop_moot_orders();
  TicketBook::Cancellation withdraw(Ticket ticket);
  OpenBatch* own_batch();
  OpenBatch* batch_holding(Target target);
  Scope scope();
  Intent* intent_of(Target target);

  void publish() {
    if (bursts_ == 0) mixer_.publish();
  }
  void pass_on(const Command& draft, OpenBatch* batch);
  void note_pushed(const Order& order, Sequence sequence);
  void stamp(const Order& order, Sequence sequence);
  void hold_back(Order order, const Intent& intent);

  Mixer& mixer_;
  const Renderer& renderer_;
  VoiceBook& voices_;
  GroupBook& groups_;
  std::size_t max_queued_;
  std::size_t max_scheduled_;
  TicketBook tickets_;
  Frame searched_in_vain_at_ = kNever;
  std::vector<OpenBatch> batches_;
  // The last to close, whose memory serves the next.
  OpenBatch spare_;
  std::size_t held_ = 0;
  int bursts_ = 0;
  Sequence unsent_ = kUnsent;
  Sequence last_stop_ = 0;
  // The last of each verb for each target, in the order asked.
  std::list<Order> overflow_;
  std::map<OverflowKey, std::list<Order>::iterator> overflow_places_;
  std::uint64_t dropped_ = 0;
  // A recording has only what goes by the queue.
  bool recording_;
  std::atomic<bool> direct_{!recording_};
};

}  // namespace sori
