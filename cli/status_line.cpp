#include "status_line.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "terminal.hpp"

namespace sori::cli {
namespace {

constexpr int kMeterCells = 20;
constexpr float kMeterFloorDb = -60;
// A peak sinks by this much at each drawing, so that the eye can catch it.
constexpr float kMeterFall = 0.85F;

std::string minutes_and_seconds(Seconds time) {
  const long long tenths = std::llround(std::max(time.count(), 0.0) * 10);
  return fmt::format("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10);
}

/// From 0 at the floor to 1 at full scale.
float share_of_scale(float gain) { return 1 - std::clamp(gain_to_db(gain), kMeterFloorDb, 0.0F) / kMeterFloorDb; }

}  // namespace

StatusLine::StatusLine() : on_terminal_(stderr_is_terminal()) {}

StatusLine::~StatusLine() { clear(); }

std::string StatusLine::next_text(Seconds position, Seconds length, Meter& meter) {
  level_ = std::max(meter.levels().peak, level_ * kMeterFall);
  const std::string bar(std::lround(share_of_scale(level_) * kMeterCells), '#');
  std::string line = fmt::format("{} / {}  [{:.<{}}] {:>8}  ", minutes_and_seconds(position),
                                 minutes_and_seconds(std::max(length, position)), bar, kMeterCells,
                                 share_of_scale(level_) > 0 ? fmt::format("{:.1f} dB", gain_to_db(level_)) : "silent");
  constexpr std::array kHeights{" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  const std::vector<float> bands = meter.bands(static_cast<int>(bands_.size()));
  for (std::size_t i = 0; i < bands_.size(); ++i) {
    bands_[i] = std::max(bands[i], bands_[i] * kMeterFall);
    line += kHeights[std::lround(share_of_scale(bands_[i]) * (kHeights.size() - 1))];
  }
  return line;
}

void StatusLine::show(Seconds position, Seconds length, Meter& meter) {
  if (!on_terminal_) return;
  const std::string line = next_text(position, length, meter);
  const auto starts_a_character = [](char byte) { return (byte & 0xC0) != 0x80; };
  columns_ = std::max<std::size_t>(columns_, std::ranges::count_if(line, starts_a_character));
  std::fflush(stdout);
  std::fputs(fmt::format("\r{:{}}", line, columns_).c_str(), stderr);
}

void StatusLine::clear() {
  if (columns_ > 0) std::fputs(fmt::format("\r{:{}}\r", "", columns_).c_str(), stderr);
  columns_ = 0;
}

}  // namespace sori::cli
