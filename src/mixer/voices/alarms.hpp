#pragma once

#include <cstdint>
#include <vector>

#include "base/block.hpp"
#include "base/paged_array.hpp"

namespace sori {

/// For each voice, the next frame on which it must be looked at. A binary heap that knows where each voice is in it.
class Alarms {
 public:
  /// Up to `at_once` of `voices` voices have an alarm.
  Alarms(std::size_t at_once, std::size_t voices);

  void grow_to(std::uint32_t voices) { places_.grow_to(voices); }

  /// kNever clears it. Alarms for one frame go off in order of `birth`.
  void set(std::uint32_t voice, std::uint32_t birth, Frame frame);

  Frame first_frame() const { return size_ == 0 ? kNever : heap_[0].frame; }
  std::uint32_t first_voice() const { return heap_[0].voice; }

 private:
  struct Alarm {
    Frame frame;
    std::uint32_t birth;
    std::uint32_t voice;

    bool operator<(const Alarm& other) const {
      return frame != other.frame ? frame < other.frame : birth < other.birth;
    }
  };
  struct Place {
    std::uint32_t index = kNoIndex;
  };

  void settle(std::uint32_t hole, const Alarm& alarm);
  void put(std::uint32_t index, const Alarm& alarm);

  std::vector<Alarm> heap_;
  std::uint32_t size_ = 0;
  PagedArray<Place> places_;
};

}  // namespace sori
