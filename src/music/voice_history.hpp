#pragma once

#include <hwy/base.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "base/loop_path.hpp"
#include "base/paged_array.hpp"
#include "base/seqlock.hpp"
#include "sori/fate.hpp"
#include "sori/voice.hpp"

namespace sori {

/// A stretch of engine time over which a voice moves along its loop path at one speed.
struct Segment {
  /// The engine frame that it starts on. For a voice that has not started, the frame that it is due on, or kNow.
  Frame frame = 0;
  /// The place on the path at that frame, and the clip frames per engine frame from there on.
  double place = 0;
  double speed = 0;
  Frame loop_exit = 0;
  std::uint32_t loop_start = 0;
  std::uint32_t loop_end = 0;
  std::uint32_t generation = 0;
  std::uint32_t previous = 0;
  /// Clip frames in a second.
  std::uint32_t rate = 0;
  VoiceState state = VoiceState::kPending;
  Fate fate = Fate::kScheduled;
  /// It starts with a seek, not where the one before left off.
  bool jumped = false;
  bool has_previous = false;
  /// False while it is held, when `speed` is what it would move at.
  bool moving = false;

  LoopPath path() const { return {loop_start, loop_end, loop_exit}; }
  void set_path(const LoopPath& path) {
    loop_start = static_cast<std::uint32_t>(path.start);
    loop_end = static_cast<std::uint32_t>(path.end);
    loop_exit = path.exit;
  }
  double place_at(double engine_frame) const {
    return moving ? place + speed * std::max(0.0, engine_frame - static_cast<double>(frame)) : place;
  }
  /// A place on the path as seconds of the clip.
  double position_of(double path_place) const {
    const auto whole = static_cast<Frame>(path_place);
    return (path_place + static_cast<double>(path().at(whole).frame - whole)) / rate;
  }
};

/// A Segment that one thread writes and any reads. It goes field by field, because copying a struct that was just
/// filled in stalls the processor for longer than the rest of a play's bookkeeping takes.
class SharedSegment {
 public:
  HWY_INLINE void store(const Segment& s) {
    const std::uint32_t flags = static_cast<std::uint32_t>(s.state) | static_cast<std::uint32_t>(s.fate) << 8 |
                                (s.jumped ? kJumped : 0) | (s.has_previous ? kHasPrevious : 0) |
                                (s.moving ? kMoving : 0);
    words_.store({word(s.frame), word(s.place), word(s.speed), word(s.loop_exit), pair(s.loop_start, s.loop_end),
                  pair(s.generation, s.previous), pair(s.rate, flags)});
  }

  Segment load() const {
    const auto [frame, place, speed, exit, loop, links, rest] = words_.load();
    const std::uint32_t flags = high(rest);
    return {std::bit_cast<Frame>(frame),
            std::bit_cast<double>(place),
            std::bit_cast<double>(speed),
            std::bit_cast<Frame>(exit),
            low(loop),
            high(loop),
            low(links),
            high(links),
            low(rest),
            static_cast<VoiceState>(flags & 0xFF),
            static_cast<Fate>(flags >> 8 & 0xFF),
            (flags & kJumped) != 0,
            (flags & kHasPrevious) != 0,
            (flags & kMoving) != 0};
  }

 private:
  static constexpr std::uint32_t kJumped = 1 << 16;
  static constexpr std::uint32_t kHasPrevious = 1 << 17;
  static constexpr std::uint32_t kMoving = 1 << 18;

  template <class T>
  static std::uint64_t word(T value) {
    return std::bit_cast<std::uint64_t>(value);
  }
  static std::uint64_t pair(std::uint64_t first, std::uint64_t second) { return first | second << 32; }
  static std::uint32_t low(std::uint64_t both) { return static_cast<std::uint32_t>(both); }
  static std::uint32_t high(std::uint64_t both) { return static_cast<std::uint32_t>(both >> 32); }

  Seqlock<std::array<std::uint64_t, 7>> words_;
};

/// Where a voice was on some engine frame.
struct Whereabouts {
  /// The segment that holds the frame, or the oldest known.
  Segment segment;
  /// The frame on which the next segment starts, or kNever.
  Frame until = kNever;
  /// The place on the path. Between seeks it never falls as the frame grows.
  double place = 0;

  double position() const { return segment.position_of(place); }
};

/// The recent past of every voice, which any thread can read without a lock. Subtracting a latency from a voice's
/// cursor would be wrong across each pause, seek, loop and pitch change; this is right across all of them.
class VoiceHistory {
 public:
  explicit VoiceHistory(std::size_t max_voices);

  std::uint32_t size() const { return latest_.size(); }
  void grow_to(std::uint32_t voices) { latest_.grow_to(voices); }

  /// Gives a voice its first segment. Whoever makes the voice calls it, before the audio thread hears of it.
  HWY_INLINE void begin(std::uint32_t voice, const Segment& first) {
    latest_.prefetch_after(voice, 4);
    latest_[voice].store(first);
  }
  /// Moves the start of a voice that has not started. For whoever may call begin().
  void set_due(std::uint32_t voice, Frame frame) {
    Segment first = latest(voice);
    if (std::exchange(first.frame, frame) != frame) begin(voice, first);
  }
  /// Audio thread.
  void append(std::uint32_t voice, const Segment& latest, Segment next) {
    if (latest.frame == next.frame && latest.has_previous) {
      next.previous = latest.previous;
      next.jumped = next.jumped || latest.jumped;
    } else {
      next.previous = written_.load(std::memory_order_relaxed);
      written_.store(next.previous + 1, std::memory_order_relaxed);
      ring_[next.previous % kRingSize].store(latest);
    }
    next.has_previous = true;
    latest_[voice].store(next);
  }
  Segment latest(std::uint32_t voice) const { return latest_[voice].load(); }

  /// Nothing for a stale handle. A voice that has ended stays readable for a second, unless handles run short.
  std::optional<Whereabouts> find(Voice voice, double engine_frame) const;

 private:
  // Older segments of all voices share one ring.
  static constexpr std::uint32_t kRingSize = 8192;

  PagedArray<SharedSegment> latest_;
  std::vector<SharedSegment> ring_;
  std::atomic<std::uint32_t> written_{0};
};

}  // namespace sori
