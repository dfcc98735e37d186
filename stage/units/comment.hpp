#pragma once

#include <map>
#include <string>

namespace sori::stage {

/// What a person wrote around one line of a file, kept so that saving puts it back there.
struct Comment {
  /// Whole lines, each with its # and its line end.
  std::string above;
  /// What follows the # at the end of the line.
  std::string beside;

  bool operator==(const Comment&) const = default;
};

/// Those of the lines that a file has once, by their keys, and those at its top and its end.
using Comments = std::map<std::string, Comment>;
inline constexpr const char* kTopOfFile = "(top)";
inline constexpr const char* kEndOfFile = "(end)";

}  // namespace sori::stage
