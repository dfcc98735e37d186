#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sori/audio_info.hpp"

namespace sori::codec {

/// The text tags of a file that say where it loops, where its chapters start and which speakers it is for.
class Comments {
 public:
  /// Keeps the tag if it is one of those. The first of each name wins.
  void add(std::string_view name, std::string_view value);
  /// A Vorbis comment: "NAME=value".
  void add(std::string_view comment);

  /// Adds what they say to `info`, whose rate must be set. A loop that it already has stays.
  void apply(AudioInfo& info) const;

 private:
  void apply_loop(AudioInfo& info) const;

  std::map<std::string, std::string, std::less<>> tags_;
};

/// A count of frames ("44100"), or a time ("1.5", "1.5s", "1:02.5", "00:01:02,500") rounded to the nearest frame.
std::optional<Frame> parse_position(std::string_view text, int rate);

/// The Vorbis comments that keep the loop, markers and speakers of `info`.
std::vector<std::string> comments_for(const AudioInfo& info);

}  // namespace sori::codec
