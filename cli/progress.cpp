#include "progress.hpp"

#include <algorithm>
#include <cstdio>
#include <utility>

#include "terminal.hpp"

namespace sori::cli {

Progress::Progress(std::string label)
    : label_(std::move(label)),
      on_terminal_(stderr_is_terminal()),
      next_draw_(std::chrono::steady_clock::now() + std::chrono::milliseconds(500)) {}

Progress::~Progress() {
  if (shown_) std::fputs("\r\x1b[K", stderr);
}

void Progress::update(double fraction) {
  if (!on_terminal_) return;
  const auto now = std::chrono::steady_clock::now();
  if (now < next_draw_) return;
  next_draw_ = now + std::chrono::milliseconds(100);
  shown_ = true;
  constexpr int kWidth = 24;
  fraction = fraction > 0 ? std::min(fraction, 1.0) : 0;
  const std::string bar(static_cast<std::size_t>(fraction * kWidth), '#');
  // Wrapping is off while the line is written, or a long label would leave a trail of lines.
  std::fprintf(stderr, "\r\x1b[?7l[%-*s] %3.0f%% %s\x1b[K\x1b[?7h", kWidth, bar.c_str(), fraction * 100,
               label_.c_str());
}

}  // namespace sori::cli
