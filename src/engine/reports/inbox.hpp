#pragma once

#include <cstdint>
#include <deque>
#include <optional>

#include "sori/notification.hpp"

namespace sori {

/// Notifications that wait for poll(). Past the limit, the oldest make way.
class Inbox {
 public:
  explicit Inbox(std::size_t limit) : limit_(limit) {}

  /// For delivery once the player has heard its frame.
  void add_heard(Notification notification) { add(heard_, std::move(notification)); }
  void add_prompt(Notification notification) { add(prompt_, std::move(notification)); }

  std::optional<Notification> take(Frame heard_frame) {
    const bool prompt = !prompt_.empty();
    if (!prompt && (heard_.empty() || heard_.front().frame > heard_frame)) return std::nullopt;
    std::deque<Notification>& from = prompt ? prompt_ : heard_;
    Notification first = std::move(from.front());
    from.pop_front();
    return first;
  }

  std::uint64_t dropped() const { return dropped_; }

 private:
  void add(std::deque<Notification>& to, Notification notification) {
    if (to.size() == limit_) {
      to.pop_front();
      ++dropped_;
    }
    to.push_back(std::move(notification));
  }

  std::size_t limit_;
  std::deque<Notification> heard_;
  std::deque<Notification> prompt_;
  std::uint64_t dropped_ = 0;
};

}  // namespace sori
