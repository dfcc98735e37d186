#include "mixer/voices/roster.hpp"

#include <algorithm>
#include <bit>

#include "sori/voice.hpp"

namespace sori {
namespace {

// Half a step of a float's exponent, about 3 dB: what a waiting voice must be louder by to take a heard one's place.
constexpr Rank kHysteresis = 1 << 22;

bool older(const Roster::Entry& a, const Roster::Entry& b) { return static_cast<std::int32_t>(a.birth - b.birth) < 0; }

// Among equals the oldest gives way first, and the oldest is let in first.
constexpr auto kWeaker = [](const Roster::Entry& a, const Roster::Entry& b) {
  return a.rank != b.rank ? a.rank < b.rank : older(a, b);
};
constexpr auto kStronger = [](const Roster::Entry& a, const Roster::Entry& b) {
  return a.rank != b.rank ? a.rank > b.rank : older(a, b);
};

}  // namespace

Rank rank_of(bool music, std::int32_t priority, float level) {
  const auto order = static_cast<Rank>(priority + kMaxPriority) + 1;
  return Rank{music} << 63 | order << 32 | (std::bit_cast<std::uint32_t>(level) & 0x7FFF'FFFF);
}

Roster::Roster(std::uint32_t max_heard, std::uint32_t max_voices, std::size_t voices)
    : max_heard_(max_heard),
      max_voices_(max_voices),
      entries_(max_voices + kSlack),
      places_(voices),
      picked_(std::max(3 * max_heard, kSlack)) {}

void Roster::add(std::uint32_t voice, std::uint32_t birth) {
  places_[voice] = size_;
  entries_[size_++] = {0, voice, birth};
}

void Roster::remove(std::uint32_t voice) {
  update(voice, 0, false);
  swap_places(places_[voice], --size_);
}

void Roster::update(std::uint32_t voice, Rank rank, bool audible) {
  entries_[places_[voice]].rank = rank;
  if (!audible) {
    if (is_heard(voice)) demote(voice);
    if (places_[voice] < audible_) swap_places(places_[voice], --audible_);
  } else if (is_heard(voice)) {
    worst_heard_ = std::min(worst_heard_, rank);
  } else {
    if (places_[voice] >= audible_) swap_places(places_[voice], audible_++);
    best_waiting_ = std::max(best_waiting_, rank);
  }
}

std::span<const Roster::Entry> Roster::surplus() {
  if (size_ <= max_voices_) return {};
  const std::span out(picked_.data(), size_ - max_voices_);
  std::ranges::partial_sort_copy(std::span(entries_.data(), size_), out, kWeaker);
  return out;
}

std::span<const Roster::Entry> Roster::choose(std::uint32_t most) {
  Entry* const picked = picked_.data();
  const std::uint32_t room = std::min({max_heard_ - heard_, waiting(), most});
  if (room == waiting()) {
    std::copy_n(&entries_[heard_], room, picked);
  } else if (room > 0) {
    best_waiting(0, {picked, room});
  }
  for (const Entry& entry : std::span(picked, room)) admit(entry.voice);
  if (room > 0) worst_heard_ = 0;
  if (waiting() == 0 || room == most || best_waiting_ <= worst_heard_ + kHysteresis) return {picked, room};

  const std::span<const Entry> heard(entries_.data(), heard_);
  worst_heard_ = std::ranges::min(heard, {}, &Entry::rank).rank;
  if (best_waiting_ <= worst_heard_ + kHysteresis) return {picked, room};
  Entry* const challengers = picked + room;
  const std::uint32_t count = best_waiting(worst_heard_ + kHysteresis, {challengers, std::min(heard_, most - room)});
  Entry* const holders = challengers + count;
  std::ranges::partial_sort_copy(heard, std::span(holders, count), kWeaker);
  std::uint32_t swaps = 0;
  for (; swaps < count && challengers[swaps].rank > holders[swaps].rank + kHysteresis; ++swaps) {
    demote(holders[swaps].voice);
    admit(challengers[swaps].voice);
  }
  // Unless slots ran short, nobody who still waits can beat anybody heard.
  if (swaps < most - room) {
    worst_heard_ = std::ranges::min(heard, {}, &Entry::rank).rank;
    best_waiting_ = worst_heard_ + kHysteresis;
  }
  std::copy_n(holders, swaps, challengers + swaps);
  return {picked, room + 2 * swaps};
}

// Fills `out` with the strongest waiting voices that rank above `above`, strongest first, and returns how many.
std::uint32_t Roster::best_waiting(Rank above, std::span<Entry> out) const {
  auto end = out.begin();
  for (const Entry& entry : std::span(&entries_[heard_], waiting())) {
    if (entry.rank <= above) [[likely]]
      continue;
    if (end == out.end()) {
      if (!kStronger(entry, out.front())) continue;
      std::pop_heap(out.begin(), end--, kStronger);
    }
    *end++ = entry;
    std::push_heap(out.begin(), end, kStronger);
    if (end == out.end()) above = out.front().rank - 1;
  }
  std::sort_heap(out.begin(), end, kStronger);
  return static_cast<std::uint32_t>(end - out.begin());
}

void Roster::swap_places(std::uint32_t a, std::uint32_t b) {
  std::swap(entries_[a], entries_[b]);
  places_[entries_[a].voice] = a;
  places_[entries_[b].voice] = b;
}

}  // namespace sori
