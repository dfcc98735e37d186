#pragma once

#include <chrono>
#include <string>

namespace sori::cli {

/// A line on standard error that shows how far some work has come. It appears only on a terminal, and only once the
/// work has taken half a second; it is wiped at the end.
class Progress {
 public:
  explicit Progress(std::string label);
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  /// From 0 to 1. It is cheap enough to call for every block.
  void update(double fraction);

 private:
  std::string label_;
  bool on_terminal_;
  bool shown_ = false;
  std::chrono::steady_clock::time_point next_draw_;
};

}  // namespace sori::cli
