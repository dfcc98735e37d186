#include "engine/voice_book.hpp"

namespace sori {

VoiceBook::VoiceBook(const Config& config, Mixer& mixer)
    : mixer_(mixer), limit_(max_voice_handles(config)), rest_(config.rate), records_(limit_) {
  grow_to(static_cast<std::uint32_t>(config.max_voices));
}

void VoiceBook::grow_to(std::uint32_t size) {
  records_.grow_to(size);
  mixer_.grow_voices(size);
}

Voice VoiceBook::open(Frame now) {
  std::uint32_t index = first_free_;
  if (index != kNoIndex && (now - records_[index].ended >= rest_ || used_ == records_.size() || used_ == limit_)) {
    first_free_ = records_[index].next_free;
    upcoming_ = records_[index].later_free;
  } else {
    if (used_ == limit_) return {};
    if (used_ == records_.size()) grow_to(used_ + 1);
    index = used_++;
  }
  ++count_;
  records_[index] = {.generation = generations_.next()};
  return {index, records_[index].generation};
}

std::vector<Voice> VoiceBook::all() const {
  std::vector<Voice> voices;
  for (std::uint32_t index = 0; index < used_; ++index) {
    if (records_[index].generation != 0) voices.push_back({index, records_[index].generation});
  }
  return voices;
}

void VoiceBook::close(std::uint32_t index, Frame now) {
  records_[index].generation = 0;
  records_[index].next_free = kNoIndex;
  records_[index].ended = now;
  (first_free_ == kNoIndex ? first_free_ : records_[last_free_].next_free) = index;
  last_free_ = index;
  if (records_[closed_[0]].generation == 0) records_[closed_[0]].later_free = index;
  records_[index].later_free = kNoIndex;
  closed_ = {closed_[1], closed_[2], closed_[3], index};
  holdings_.erase(index);
  --count_;
}

}  // namespace sori
