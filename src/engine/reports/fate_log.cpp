#include "engine/reports/fate_log.hpp"

#include <algorithm>
#include <utility>

#include "sori/inspector.hpp"

namespace sori {

void FateLog::refuse(Sound sound, std::string why, Frame frame) {
  if (refused_.size() == kRefused) refused_.pop_front();
  refused_.push_back({++numbers_, sound, frame, std::move(why)});
}

Fate FateLog::find(Voice voice) const {
  const auto found = std::ranges::find(ended_, voice, &Ended::voice);
  return found != ended_.end() ? found->fate : Fate::kUnknown;
}

std::vector<PastPlay> FateLog::since(std::uint64_t number) const {
  std::size_t first = added_;
  while (first > added_ - ended_.size() && ended_[(first - 1) % kEnded].number > number) --first;
  auto refused = std::ranges::upper_bound(refused_, number, {}, &Refused::number);
  std::vector<PastPlay> plays;
  plays.reserve(added_ - first + (refused_.end() - refused));
  while (first < added_ || refused != refused_.end()) {
    if (first < added_ && (refused == refused_.end() || ended_[first % kEnded].number < refused->number)) {
      const Ended& ended = ended_[first++ % kEnded];
      plays.push_back({ended.number, ended.voice, ended.sound, ended.fate, ended.frame});
    } else {
      plays.push_back({refused->number, {}, refused->sound, Fate::kUnknown, refused->frame, refused->why});
      ++refused;
    }
  }
  return plays;
}

}  // namespace sori
