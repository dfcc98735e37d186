#include "mixer/mixer.hpp"

#include <algorithm>

namespace sori {

Mixer::Mixer(const Config& config)
    : commands_(std::min(config.max_queued, 2048)),
      feedback_(config.output == Output::kOffline),
      schedule_(config.max_scheduled),
      voices_(config, groups_, feedback_) {}

void Mixer::mix(Block& out) {
  const Frame start = frontier();
  const Frame end = start + kBlockFrames;
  frontier_.set(end);
  if (feedback_.tape != nullptr) feedback_.tape->begin_block(start);
  voices_.begin_block(start);
  // What was scheduled was asked for before what is in the queue.
  run_due(start);
  take_commands(start);
  if (feedback_.tape != nullptr) feedback_.tape->took(start, commands_.taken());
  settle();
  for (Frame now = next_stop(end); now < end; now = next_stop(end)) {
    voices_.run_to(now);
    run_due(now);
    settle();
  }
  voices_.end_block(out);
  gain_board_.end_block(end);
}

// Merely stopping on a frame can change the mix, so an order that was cancelled must not cause a stop.
Frame Mixer::next_stop(Frame end) {
  schedule_.commit_first(end);
  return std::min(schedule_.first_frame(), conductor_.next_frame());
}

void Mixer::obey(const Order& order) {
  if (!conductor_.obey(order) && !ducker_.obey(order)) voices_.obey(order);
}

void Mixer::settle() {
  conductor_.conduct();
  voices_.settle();
  if (ducker_.listen()) voices_.settle();
}

void Mixer::take_commands(Frame now) {
  const std::uint64_t end = commands_.published();
  voices_.early_audio().look_through(commands_, end);
  commands_.drain(end, [&](const Command& command, std::uint64_t number) {
    const Order& order = command.order;
    voices_.positions().set_taken(number - 1);
    if (order.verb == Verb::kAddPiece) return conductor_.receive(*command.piece);
    voices_.unpack(command);
    if (order.at > now) {
      schedule_.push(order);
    } else if (schedule_.tickets().fire(order.ticket)) {
      if (order.at != kNow && order.at < now) feedback_.late_commands.add();
      obey(order);
    }
  });
  voices_.positions().set_taken(commands_.taken());
}

void Mixer::run_due(Frame now) {
  while (schedule_.first_frame() <= now) {
    if (const std::optional<Order> order = schedule_.pop()) obey(*order);
  }
}

}  // namespace sori
