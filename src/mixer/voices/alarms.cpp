#include "mixer/voices/alarms.hpp"

#include <utility>

namespace sori {

Alarms::Alarms(std::size_t at_once, std::size_t voices) : heap_(at_once), places_(voices) {}

void Alarms::set(std::uint32_t voice, std::uint32_t birth, Frame frame) {
  std::uint32_t& place = places_[voice].index;
  if (frame < kNever) {
    if (place == kNoIndex || heap_[place].frame != frame)
      settle(place == kNoIndex ? size_++ : place, {frame, birth, voice});
  } else if (place != kNoIndex) {
    const std::uint32_t hole = std::exchange(place, kNoIndex);
    if (hole != --size_) settle(hole, Alarm(heap_[size_]));
  }
}

void Alarms::settle(std::uint32_t hole, const Alarm& alarm) {
  for (; hole > 0 && alarm < heap_[(hole - 1) / 2]; hole = (hole - 1) / 2) put(hole, heap_[(hole - 1) / 2]);
  for (std::uint32_t child = 2 * hole + 1; child < size_; child = 2 * hole + 1) {
    if (child + 1 < size_ && heap_[child + 1] < heap_[child]) ++child;
    if (!(heap_[child] < alarm)) break;
    put(hole, heap_[child]);
    hole = child;
  }
  put(hole, alarm);
}

void Alarms::put(std::uint32_t index, const Alarm& alarm) {
  heap_[index] = alarm;
  places_[alarm.voice].index = index;
}

}  // namespace sori
