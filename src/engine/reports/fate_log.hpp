#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <vector>

#include "sori/fate.hpp"
#include "sori/handles.hpp"
#include "sori/units.hpp"

namespace sori {

struct PastPlay;

/// What became of the voices that ended last, and of the plays that were refused last.
class FateLog {
 public:
  void add(Voice voice, Sound sound, Fate fate, Frame frame) {
    if (ended_.size() < kEnded) ended_.emplace_back();
    ended_[added_++ % kEnded] = {++numbers_, voice, sound, frame, fate};
  }
  void refuse(Sound sound, std::string why, Frame frame);

  Fate find(Voice voice) const;
  std::vector<PastPlay> since(std::uint64_t number) const;

 private:
  static constexpr std::size_t kEnded = 16'384;
  static constexpr std::size_t kRefused = 256;

  struct Ended {
    std::uint64_t number;
    Voice voice;
    Sound sound;
    Frame frame;
    Fate fate;
  };
  struct Refused {
    std::uint64_t number;
    Sound sound;
    Frame frame;
    std::string why;
  };

  std::vector<Ended> ended_;
  std::size_t added_ = 0;
  // Apart, so that a flood of refusals does not push out the answers to Engine::fate.
  std::deque<Refused> refused_;
  std::uint64_t numbers_ = 0;
};

}  // namespace sori
