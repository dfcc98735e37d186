#pragma once

#include <array>
#include <cstddef>
#include <string>

#include "sori/meter.hpp"

namespace sori::cli {

/// The line that shows position, level and spectrum while something plays. It is drawn only if standard error is a
/// terminal.
class StatusLine {
 public:
  StatusLine();
  ~StatusLine();
  StatusLine(const StatusLine&) = delete;
  StatusLine& operator=(const StatusLine&) = delete;

  void show(Seconds position, Seconds length, Meter& meter);
  /// Makes room for a message.
  void clear();

  /// The next line that show() would draw, in UTF-8.
  std::string next_text(Seconds position, Seconds length, Meter& meter);

 private:
  bool on_terminal_;
  std::size_t columns_ = 0;
  float level_ = 0;
  std::array<float, 24> bands_{};
};

}  // namespace sori::cli
