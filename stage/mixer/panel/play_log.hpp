#pragma once

#include <cstdint>
#include <list>
#include <map>
#include <string>
#include <tuple>

#include "catalog.hpp"

namespace sori::panel {

/// What became of past plays. Those of one sound with one fate share a row, so that a thousand bullets do not hide the
/// one line of dialogue that was lost.
class PlayLog {
 public:
  /// Takes in the plays that have ended since the last call.
  void update(const Catalog& catalog);
  void draw(const Catalog& catalog);

 private:
  struct Row {
    /// The latest.
    PastPlay play;
    /// Kept, since the sound may be unloaded.
    std::string name;
    std::uint64_t count = 0;
  };
  using Key = std::tuple<Sound, Fate, std::string>;

  static Key key_of(const PastPlay& play) { return {play.sound, play.fate, play.refusal}; }

  // Latest first.
  std::list<Row> rows_;
  std::map<Key, std::list<Row>::iterator> places_;
  std::uint64_t seen_ = 0;
  bool only_unheard_ = false;
};

}  // namespace sori::panel
