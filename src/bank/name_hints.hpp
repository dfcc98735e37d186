#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "bank/problems.hpp"

namespace sori {

/// Looks among the operating system's files for the one that a missing file's name was meant to be.
class NameHints {
 public:
  /// Such as `; the letter case differs (did you mean "Coin.wav"?)`, or nothing.
  std::string hint(const std::string& missing, const Problems& problems);

 private:
  struct Folder {
    std::vector<std::string> names;
    /// In upper case, with the extension and without.
    std::unordered_map<std::string, std::string> by_name;
    std::unordered_map<std::string, std::string> by_stem;
  };

  const Folder& list(const std::string& path);

  std::unordered_map<std::string, Folder> folders_;
  int searches_ = 0;
};

}  // namespace sori
