#pragma once

#include <algorithm>
#include <vector>

#include "sori/handles.hpp"
#include "sori/units.hpp"

namespace sori {

/// Foresees the plays that `"steal": "none"` will refuse, so that they do not use up a variation. The mixer has the
/// last word, but its answer comes later, and when depends on the pulls. A wrong guess only repeats or skips one.
class RefusalForecast {
 public:
  /// Under a higher limit, plays overlap too much for their order to be heard.
  static constexpr int kHighestLimit = 16;

  struct Play {
    Sound sound;
    Voice voice;
    int priority;
    Frame end;
  };

  void add(const Play& play) { plays_.push_back(play); }

  /// How many of the sound's plays will still be sounding on this frame, and would not give way to this priority.
  int standing(Sound sound, int priority, Frame frame) {
    std::erase_if(plays_, [&](const Play& play) { return play.end <= frame; });
    return static_cast<int>(std::ranges::count_if(
        plays_, [&](const Play& play) { return play.sound == sound && play.priority >= priority; }));
  }

  /// A group's stop is taken to be of all.
  void stop(Target target, Frame frame) {
    for (Play& play : plays_) {
      if (!target.is_voice || play.voice == Voice{target.index, target.generation})
        play.end = std::min(play.end, frame);
    }
  }

 private:
  std::vector<Play> plays_;
};

}  // namespace sori
