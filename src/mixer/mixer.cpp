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
  voices_.begin_block(start);
  // What was scheduled was asked for before what is in the queue.
  run_due(start);
  take_commands(start);
  voices_.settle();
  while (schedule_.first_frame() < end) {
    const Frame now = schedule_.first_frame();
    voices_.run_to(now);
    run_due(now);
    voices_.settle();
  }
  voices_.end_block(out);
}

void Mixer::take_commands(Frame now) {
  commands_.drain([&](const Command& command, std::uint64_t number) {
    const Order& order = command.order;
    voices_.bodies().set_taken(number - 1);
    voices_.unpack(command);
    if (order.at > now) {
      schedule_.push(order);
    } else if (schedule_.tickets().fire(order.ticket)) {
      if (order.at != kNow && order.at < now) feedback_.late_commands.add();
      voices_.obey(order);
    }
  });
  voices_.bodies().set_taken(commands_.taken());
}

void Mixer::run_due(Frame now) {
  while (schedule_.first_frame() <= now) {
    if (const std::optional<Order> order = schedule_.pop()) voices_.obey(*order);
  }
}

}  // namespace sori
