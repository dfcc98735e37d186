#include "engine/commands/intent.hpp"

#include <algorithm>

#include "sori/voice.hpp"

namespace sori {

void Intent::apply(const Order& order) {
  const auto value = static_cast<float>(order.value);
  if (order.verb == Verb::kPause || order.verb == Verb::kResume) paused = order.verb == Verb::kPause;
  if (order.verb == Verb::kMute || order.verb == Verb::kUnmute) muted = order.verb == Verb::kMute;
  if (order.verb == Verb::kSetVolume) volume = value;
  if (order.verb == Verb::kMultiplyVolume) volume = std::min(volume * value, kMaxVolume);
}

void Intent::stamp(const Order& order, Sequence sequence) {
  (order.verb == Verb::kSeek ? sought : stopped) = sequence;
  if (order.verb == Verb::kSeek) seek_to = order.value;
}

}  // namespace sori
