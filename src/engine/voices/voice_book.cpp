#include "engine/voices/voice_book.hpp"

#include <algorithm>
#include <utility>

namespace sori {

VoiceBook::VoiceBook(const Config& config, Mixer& mixer)
    : mixer_(mixer), limit_(max_voice_handles(config)), rest_(config.rate), records_(limit_) {
  grow_to(static_cast<std::uint32_t>(config.max_voices));
}

void VoiceBook::grow_to(std::uint32_t size) {
  mixer_.grow_voices(size);
  records_.grow_to(size);
}

void VoiceBook::turn(Frame now) {
  resting_.move_to(free_);
  std::swap(ended_, resting_);
  ended_count_ = 0;
  turned_ = now;
}

// An index that has rested, or else a new one, or else one of the oldest that there are.
std::uint32_t VoiceBook::find_spare(Frame now) {
  if (now - turned_ >= rest_) turn(now);
  if (!has_spare()) grow_to(used_ + 1);
  while (free_.empty() && used_ == std::min(records_.size(), limit_)) turn(now);
  return free_.empty() ? used_++ : free_.take();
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
  ended_.add(index);
  // In a flood of short voices, those that are reused early should still be the oldest.
  if (++ended_count_ > records_.size() / 4) turn(now);
  holdings_.erase(index);
  --count_;
}

}  // namespace sori
