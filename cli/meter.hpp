#pragma once

#include <cstddef>

#include "sori/units.hpp"

namespace sori::cli {

/// The line that shows position and level while something plays. It is drawn only if standard error is a terminal.
class Meter {
 public:
  Meter();
  ~Meter();
  Meter(const Meter&) = delete;
  Meter& operator=(const Meter&) = delete;

  /// `peak` is that of the output since the last call.
  void show(Seconds position, Seconds length, float peak);
  /// Makes room for a message.
  void clear();

 private:
  bool on_terminal_;
  std::size_t width_ = 0;
  float level_ = 0;
};

}  // namespace sori::cli
