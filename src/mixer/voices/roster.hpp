#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/paged_array.hpp"

namespace sori {

/// How much a voice matters, as one number: music first, then by priority, then by level.
using Rank = std::uint64_t;
Rank rank_of(bool music, std::int32_t priority, float level);

/// The live voices, and the choice of which are heard and which give way.
class Roster {
 public:
  /// The roster may hold this many more than `max_voices` until the surplus is taken.
  static constexpr std::uint32_t kSlack = 1024;

  struct Entry {
    Rank rank;
    std::uint32_t voice;
    std::uint32_t birth;
  };

  Roster(std::uint32_t max_heard, std::uint32_t max_voices, std::size_t voices);

  void grow_to(std::uint32_t voices) { places_.grow_to(voices); }

  void add(std::uint32_t voice, std::uint32_t birth);
  void remove(std::uint32_t voice);
  /// A voice that is not audible is never heard. One that becomes so waits for choose().
  void update(std::uint32_t voice, Rank rank, bool audible);

  bool is_heard(std::uint32_t voice) const { return places_[voice] < heard_; }
  std::uint32_t heard() const { return heard_; }
  std::uint32_t waiting() const { return audible_ - heard_; }
  bool is_full() const { return size_ == entries_.size(); }

  /// The least important voices beyond `max_voices`, oldest first among equals. The caller removes them.
  std::span<const Entry> surplus();
  /// Gives the room to the most important voices, letting in at most `most`. Returns those whose lot changed.
  std::span<const Entry> choose(std::uint32_t most);

 private:
  void swap_places(std::uint32_t a, std::uint32_t b);
  void admit(std::uint32_t voice) { swap_places(places_[voice], heard_++); }
  void demote(std::uint32_t voice) { swap_places(places_[voice], --heard_); }
  std::uint32_t best_waiting(Rank above, std::span<Entry> out) const;

  std::uint32_t max_heard_;
  std::uint32_t max_voices_;
  // The heard, then the waiting, then the inaudible.
  std::vector<Entry> entries_;
  std::uint32_t heard_ = 0;
  std::uint32_t audible_ = 0;
  std::uint32_t size_ = 0;
  PagedArray<std::uint32_t> places_;
  std::vector<Entry> picked_;
  // No waiting voice ranks above this, and no heard one below that. Most blocks need to know no more.
  Rank best_waiting_ = 0;
  Rank worst_heard_ = 0;
};

}  // namespace sori
