#include "meter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <string>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace sori::cli {
namespace {

constexpr int kMeterCells = 30;
constexpr float kMeterFloorDb = -60;
// A peak sinks by this much at each drawing, so that the eye can catch it.
constexpr float kMeterFall = 0.85F;

std::string minutes_and_seconds(Seconds time) {
  const long long tenths = std::llround(std::max(time.count(), 0.0) * 10);
  return fmt::format("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10);
}

}  // namespace

Meter::Meter() : on_terminal_(isatty(fileno(stderr)) != 0) {}

Meter::~Meter() { clear(); }

void Meter::show(Seconds position, Seconds length, float peak) {
  if (!on_terminal_) return;
  level_ = std::max(peak, level_ * kMeterFall);
  const float decibels = std::clamp(gain_to_db(level_), kMeterFloorDb, 0.0F);
  const std::string bar(std::lround((1 - decibels / kMeterFloorDb) * kMeterCells), '#');
  const std::string line = fmt::format("{} / {}  [{:.<{}}] {}", minutes_and_seconds(position),
                                       minutes_and_seconds(std::max(length, position)), bar, kMeterCells,
                                       decibels > kMeterFloorDb ? fmt::format("{:5.1f} dB", decibels) : "silent");
  width_ = std::max(width_, line.size());
  std::fflush(stdout);
  std::fputs(fmt::format("\r{:{}}", line, width_).c_str(), stderr);
}

void Meter::clear() {
  if (width_ > 0) std::fputs(fmt::format("\r{:{}}\r", "", width_).c_str(), stderr);
  width_ = 0;
}

}  // namespace sori::cli
