#pragma once

#include <atomic>
#include <cstdint>
#include <vector>

#include "base/channel.hpp"
#include "effects/insert.hpp"

namespace sori {

/// What all the chains of an engine tell its callers.
struct ChainNews {
  /// Raised whenever a link is released or has a fault to tell of.
  std::atomic<bool> changed{false};
  /// As in EffectActivity.
  std::atomic<Frame> ran_until{0};
  std::atomic<Frame> sounded_until{0};
};

/// The effects of one bus, in order. Callers own the links: they hand each one over, and free it once it is released.
class Chain {
 public:
  /// Link ids are below this, so that an order's `what` has room for a control beside one.
  static constexpr std::uint32_t kIds = 1 << 24;

  struct Link {
    Link(std::unique_ptr<Effect> effect, int rate, const SideChain* side) : insert(std::move(effect), rate, side) {}

    Insert insert;
    std::uint32_t id = 0;
    /// The links that it follows. A position would not do, since others may have left by the time that it arrives.
    std::vector<std::uint32_t> after;
    /// The audio thread will not touch it again.
    std::atomic<bool> released{false};
    Link* next = nullptr;
  };

  Chain(ChainNews& news, bool at_rest) : news_(news), at_rest_(at_rest) {}

  // Callers, one at a time.

  /// It stays bypassed, and so unheard, until an order engages it.
  void add(Link& link) {
    arrivals_.push(&link);
    arrivals_.publish();
  }
  static std::uint32_t what(std::uint32_t id, std::uint32_t control) { return id << 8 | control; }
  static std::uint32_t id_in(std::uint32_t what) { return what >> 8; }
  static std::uint32_t control_in(std::uint32_t what) { return what & 0xFF; }
  /// Only until the audio thread has it.
  bool is_at_rest() const { return at_rest_; }

  // Audio thread. These are as in BusProcessor.

  void obey(std::uint32_t what, double value, Frame fade, Frame now);
  /// Whether process() has anything to do.
  bool wants(bool sounding);
  bool process(Block& block, const Insert::Pass& pass, bool sounding);

 private:
  void take_arrivals();

  ChainNews& news_;
  Channel<Link*> arrivals_{0};
  Link* first_ = nullptr;
  /// The last block is known to have been silent all the way through.
  bool at_rest_;
  /// Some link is awake or on its way out.
  bool busy_ = false;
};

}  // namespace sori
