#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "assets/feed.hpp"
#include "assets/paged_clip.hpp"

namespace sori {

/// The most pages that one voice holds: enough for one block of several playheads at the highest speed.
inline constexpr int kMaxPages = 160;

/// The pages that a voice's playheads will read in about the next half second, other than the pinned ones.
class PagePlan {
 public:
  struct Entry {
    std::uint32_t page;
    /// How soon it is read.
    float due_seconds;
  };

  PagePlan(const PagedClip& clip, std::span<const Demand> demands);

  /// Whether a plan that was made for `planned` still serves for `now`.
  static bool still_serves(const Demand& planned, const Demand& now);

  /// A missing page that is due later than this can wait for the next plan, so that a few are fetched at a time.
  float urgent_seconds() const { return urgent_seconds_; }

  std::span<Entry> entries() { return {entries_.data(), size_}; }
  Entry* find(std::uint32_t page);

 private:
  void walk(const Demand& demand, Frame reach);
  /// Adds `count` clip frames from `frame` on, the first of which is `distance` frames from the playhead.
  void add(Frame frame, Frame count, Frame distance, double speed);

  const PagedClip& clip_;
  std::array<Entry, kMaxPages> entries_;
  std::size_t size_ = 0;
  float urgent_seconds_ = 0;
};

}  // namespace sori
