#include "sori/calibration.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cmath>
#include <iomanip>
#include <sstream>

namespace sori {
namespace {

constexpr std::string_view kCalibrationHeading = "sori calibration ";
constexpr std::string_view kCalibrationVersion = "1";

std::string_view without_blanks(std::string_view line) {
  constexpr std::string_view kBlanks = " \t\r";
  const std::size_t first = line.find_first_not_of(kBlanks);
  return first == line.npos ? "" : line.substr(first, line.find_last_not_of(kBlanks) + 1 - first);
}

Result<> check_calibration_heading(std::string_view line) {
  if (!line.starts_with(kCalibrationHeading)) {
    return fail(fmt::format("expected \"{}{}\"", kCalibrationHeading, kCalibrationVersion));
  }
  if (without_blanks(line.substr(kCalibrationHeading.size())) != kCalibrationVersion) {
    return fail(fmt::format("only version {} of the format can be read", kCalibrationVersion));
  }
  return {};
}

/// Reads `12.5 ms "id"`.
Result<> read_offset_line(std::string_view line, Calibration& calibration) {
  if (line.starts_with('+')) line.remove_prefix(1);
  double milliseconds = 0;
  const auto [rest, error] = std::from_chars(line.data(), line.data() + line.size(), milliseconds);
  std::istringstream words{std::string(rest, line.data() + line.size())};
  std::string unit;
  std::string id;
  std::string extra;
  if (error != std::errc() || !(words >> unit >> std::quoted(id)) || unit != "ms" || words >> extra) {
    return fail("expected an offset and an output's id, such as: 12.5 ms \"speakers\"");
  }
  return calibration.set_offset(id, Seconds(milliseconds / 1000));
}

}  // namespace

Seconds Calibration::offset(std::string_view device_id) const {
  const auto found = offsets_.find(device_id);
  return found == offsets_.end() ? Seconds(0) : found->second;
}

Result<> Calibration::set_offset(std::string_view device_id, Seconds offset) {
  if (!(std::abs(offset.count()) <= kMaxOffset.count())) {
    return fail(fmt::format("an offset of {:g} ms is not within {:g} ms of zero", offset.count() * 1000,
                            kMaxOffset.count() * 1000));
  }
  if (device_id.find('\n') != device_id.npos) return fail("an output's id cannot hold a line break");
  offsets_[std::string(device_id)] = std::chrono::round<std::chrono::microseconds>(offset);
  return {};
}

std::string Calibration::to_text() const {
  std::ostringstream text;
  text << kCalibrationHeading << kCalibrationVersion << '\n';
  for (const auto& [id, offset] : offsets_) {
    text << fmt::format("{:.3f} ms ", offset.count() * 1000) << std::quoted(id) << '\n';
  }
  return text.str();
}

Result<Calibration> Calibration::from_text(std::string_view text) {
  if (text.size() > kMaxCalibrationBytes) {
    return fail(fmt::format("calibration: it is longer than {} bytes", kMaxCalibrationBytes));
  }
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());

  Calibration calibration;
  std::istringstream lines{std::string(text)};
  bool past_heading = false;
  int number = 0;
  for (std::string whole; std::getline(lines, whole);) {
    ++number;
    const std::string_view line = without_blanks(whole);
    if (line.empty()) continue;
    const Result<> read = past_heading ? read_offset_line(line, calibration) : check_calibration_heading(line);
    if (!read) return fail(fmt::format("calibration: line {}: {}", number, read.error().message));
    past_heading = true;
  }
  return calibration;
}

}  // namespace sori
