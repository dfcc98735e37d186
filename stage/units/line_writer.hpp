#pragma once

#include <string>
#include <string_view>

#include "stage/units/comment.hpp"

namespace sori::stage {

/// Writes what LineReader reads, with each comment where it was.
class LineWriter {
 public:
  explicit LineWriter(Comments comments);

  void line(std::string_view text, const Comment& comment = {});
  /// A line that was read under LineReader::only_once.
  void keyed_line(const std::string& key, std::string_view text);
  /// The same for a key and then its value.
  void setting(const std::string& key, std::string_view value) { keyed_line(key, key + ' ' + std::string(value)); }
  /// The comments of keys that were not written go at the end.
  std::string finish();

 private:
  Comment take(const std::string& key);

  Comments comments_;
  std::string text_;
};

/// Text as LineReader::rest gives it back: in quotes where it has to be.
std::string as_value(std::string_view text);

}  // namespace sori::stage
