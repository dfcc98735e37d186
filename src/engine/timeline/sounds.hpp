#pragma once

#include <deque>
#include <set>
#include <vector>

#include "bank/timeline/table.hpp"
#include "engine/banks/design.hpp"
#include "sori/engine.hpp"

namespace sori {

/// A timeline's sounds, tags and buses in its engine. Cues are handed over ahead of their frames, so this keeps the
/// load counts and the tags' members as they will be at the latest cue.
class TimelineSounds {
 public:
  /// Loads every sound that a cue may play, so that a bad file is found before anything is heard.
  TimelineSounds(Engine& engine, const TimelineTable& table, Problems& problems);

  /// The engine's handle for a sound, a tag or a bus.
  Target target(Cue::Subject subject) const;
  Bus bus(int number) const { return buses_[number]; }
  const std::vector<Bus>& buses() const { return buses_; }
  /// A sound by itself, or the members of a tag.
  std::vector<int> members(Cue::Subject subject) const;
  Sound handle(int sound) const { return sounds_[sound].handle; }
  const AudioInfo& clip(int sound) const { return sounds_[sound].clip; }
  const SoundSettings& settings(int sound) const { return sounds_[sound].options.settings; }

  /// The handle to play. A sound that is not loaded counts one load.
  Sound use(int sound);
  void load(int sound);
  void unload(int sound, Frame at);
  void add_to_tag(int tag, int sound, Frame at);
  void remove_from_tag(int tag, int sound, Frame at);

  /// Frees the sounds whose last unload is well in the past.
  void release(Frame now);

 private:
  struct Held {
    Sound handle;
    LoadOptions options;
    AudioInfo clip;
    int loads = 0;
    std::set<int> tags;
  };

  struct Retired {
    Sound handle;
    Frame free_at;
  };

  Engine& engine_;
  const TimelineTable& table_;
  std::vector<Bus> buses_;
  SharedBuses shared_buses_ = std::make_shared<const std::vector<Bus>>(buses_);
  std::vector<Tag> tags_;
  std::vector<std::set<int>> members_;
  std::vector<Held> sounds_;
  std::deque<Retired> retired_;
  int reloads_ = 0;
};

}  // namespace sori
