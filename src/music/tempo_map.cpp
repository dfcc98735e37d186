#include "sori/tempo_map.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace sori {
namespace {

/// The last entry whose `key` is at most `value`, or else the first.
template <class Entry>
const Entry& entry_in_force(const std::vector<Entry>& entries, double Entry::*key, double value) {
  return *(std::ranges::upper_bound(entries.begin() + 1, entries.end(), value, {}, key) - 1);
}

Result<> check_tempo_change(const TempoChange& change) {
  if (std::isnan(change.beat) || change.beat < 0 || change.beat > kMaxBeat) {
    return fail(fmt::format("beat: {} is not between 0 and {}", change.beat, kMaxBeat));
  }
  if (change.bpm && (std::isnan(*change.bpm) || *change.bpm < kMinBpm || *change.bpm > kMaxBpm)) {
    return fail(fmt::format("bpm: {} is not between {} and {}", *change.bpm, kMinBpm, kMaxBpm));
  }
  if (change.beats_per_bar && *change.beats_per_bar < 1) {
    return fail(fmt::format("beats_per_bar: {} is less than 1", *change.beats_per_bar));
  }
  if (change.beats_per_bar && change.beat != std::floor(change.beat)) {
    return fail(fmt::format("beat: a new metre starts a bar, so it cannot fall between beats, at {}", change.beat));
  }
  return {};
}

}  // namespace

TempoMap::TempoMap() : anchors_{{0, 0, Tempo{}.bpm}}, metres_{{0, 0, Tempo{}.beats_per_bar}} {}

Result<TempoMap> TempoMap::make(const Tempo& tempo) {
  if (auto opening = check_tempo_change({0, tempo.bpm, tempo.beats_per_bar}); !opening) return fail(opening.error());
  if (!(std::abs(tempo.first_beat.count()) <= kMaxBeat)) {
    return fail(fmt::format("first_beat: {} is not a time in a clip", tempo.first_beat.count()));
  }
  for (std::size_t i = 0; i < tempo.changes.size(); ++i) {
    if (auto checked = check_tempo_change(tempo.changes[i]); !checked) {
      return fail(fmt::format("changes[{}].{}", i, checked.error().message));
    }
  }

  std::vector<TempoChange> changes = tempo.changes;
  std::ranges::stable_sort(changes, {}, &TempoChange::beat);
  TempoMap map;
  map.anchors_ = {{0, tempo.first_beat.count(), tempo.bpm}};
  map.metres_ = {{0, 0, tempo.beats_per_bar}};
  for (const TempoChange& change : changes) {
    if (change.bpm) map.anchors_.push_back({change.beat, map.time_of_beat(change.beat).count(), *change.bpm});
    // A bar that the change cuts short still counts as one.
    if (change.beats_per_bar) {
      map.metres_.push_back({change.beat, std::ceil(map.bar_of_beat(change.beat)), *change.beats_per_bar});
    }
  }
  return map;
}

Tempo TempoMap::tempo() const {
  Tempo tempo{anchors_.front().bpm, metres_.front().beats_per_bar, Seconds(anchors_.front().seconds)};
  for (std::size_t i = 1; i < anchors_.size(); ++i) tempo.changes.push_back({anchors_[i].beat, anchors_[i].bpm});
  for (std::size_t i = 1; i < metres_.size(); ++i)
    tempo.changes.push_back({metres_[i].beat, {}, metres_[i].beats_per_bar});
  return tempo;
}

double TempoMap::beat_at(Seconds time) const {
  const Anchor& anchor = entry_in_force(anchors_, &Anchor::seconds, time.count());
  return anchor.beat + (time.count() - anchor.seconds) * anchor.bpm * (1.0 / 60);
}

Seconds TempoMap::time_of_beat(double beat) const {
  const Anchor& anchor = entry_in_force(anchors_, &Anchor::beat, beat);
  return Seconds(anchor.seconds + (beat - anchor.beat) * 60 / anchor.bpm);
}

double TempoMap::bar_of_beat(double beat) const {
  const Metre& metre = entry_in_force(metres_, &Metre::beat, beat);
  return metre.bar + (beat - metre.beat) / metre.beats_per_bar;
}

double TempoMap::beat_of_bar(double bar) const {
  const Metre& metre = entry_in_force(metres_, &Metre::bar, bar);
  return metre.beat + (bar - metre.bar) * metre.beats_per_bar;
}

double TempoMap::bpm_at(double beat) const { return entry_in_force(anchors_, &Anchor::beat, beat).bpm; }

int TempoMap::beats_per_bar_at(double beat) const { return entry_in_force(metres_, &Metre::beat, beat).beats_per_bar; }

}  // namespace sori
