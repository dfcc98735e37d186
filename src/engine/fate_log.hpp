#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "sori/fate.hpp"
#include "sori/handles.hpp"

namespace sori {

/// What became of the voices that ended last.
class FateLog {
 public:
  void add(Voice voice, Fate fate) {
    if (entries_.size() < kSize) entries_.emplace_back();
    entries_[added_++ % kSize] = {voice, fate};
  }

  Fate find(Voice voice) const {
    const auto found = std::ranges::find(entries_, voice, &std::pair<Voice, Fate>::first);
    return found != entries_.end() ? found->second : Fate::kUnknown;
  }

 private:
  static constexpr std::size_t kSize = 16'384;

  std::vector<std::pair<Voice, Fate>> entries_;
  std::size_t added_ = 0;
};

}  // namespace sori
