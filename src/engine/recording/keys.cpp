#include "engine/recording/keys.hpp"

#include <fmt/ranges.h>

#include <cmath>
#include <limits>

namespace sori {
namespace {

// The fewest digits that read back the same. "-0" would read back as the whole number 0.
template <class Number>
std::string exact_number(Number value) {
  return value == 0 && std::signbit(value) ? "-0.0" : fmt::format("{}", value);
}

template <class Point>
std::vector<std::string> pairs_of(const std::vector<Point>& curve) {
  std::vector<std::string> pairs;
  pairs.reserve(curve.size());
  for (const auto [x, y] : curve) pairs.push_back(fmt::format("[{}, {}]", exact_number(x), exact_number(y)));
  return pairs;
}

std::vector<JsonValue> exactly(JsonValue list, std::size_t count) {
  std::vector<JsonValue> items = list.items();
  if (list.is(JsonType::kList) && items.size() != count) list.problem(fmt::format("expected {} numbers", count));
  items.resize(count);
  return items;
}

}  // namespace

void KeyWriter::raw(std::string_view key, std::string_view json) {
  members_.append(members_.empty() ? "\"" : ", \"").append(key).append("\": ").append(json);
}

void KeyWriter::list(std::string_view key, const std::vector<std::string>& json) {
  raw(key, fmt::format("[{}]", fmt::join(json, ", ")));
}

void KeyWriter::put(std::string_view key, float value) { raw(key, exact_number(value)); }

void KeyWriter::put(std::string_view key, double value) { raw(key, exact_number(value)); }

void KeyWriter::put(std::string_view key, Vec3 value) {
  raw(key, fmt::format("[{}, {}, {}]", exact_number(value.x), exact_number(value.y), exact_number(value.z)));
}

void KeyWriter::put(std::string_view key, const std::vector<CurvePoint>& curve) { list(key, pairs_of(curve)); }

void KeyWriter::put(std::string_view key, const std::vector<Curve::Point>& curve) { list(key, pairs_of(curve)); }

// A microsecond is a fifth of a frame at the highest rate.
void KeyWriter::time(std::string_view key, Frame frames) {
  put(key, std::round(static_cast<double>(frames) * 1e6 / rate_) / 1e6);
}

// A limit that is a float is written with few digits, so it is met only once the number is a float again.
void KeyReader::get(JsonValue json, float& value, Range range) {
  constexpr double kLargest = std::numeric_limits<float>::max();
  const std::optional<float> read = json.real(-kLargest, kLargest);
  if (read && (*read < static_cast<float>(range.low) || *read > static_cast<float>(range.high))) {
    return json.problem(range.complaint(*read));
  }
  value = read.value_or(value);
}

void KeyReader::get(JsonValue json, double& value, Range range) {
  value = json.number(range.low, range.high).value_or(value);
}

void KeyReader::get(JsonValue json, std::int64_t& value, Range range) {
  if (const auto read = json.number(range.low, range.high)) value = std::llround(*read);
}

void KeyReader::get(JsonValue json, int& value, Range range) {
  value = json.integer(static_cast<int>(range.low), static_cast<int>(range.high)).value_or(value);
}

void KeyReader::get(JsonValue json, Vec3& value, Range range) {
  const std::vector<JsonValue> items = exactly(json, 3);
  get(items[0], value.x, range);
  get(items[1], value.y, range);
  get(items[2], value.z, range);
}

void KeyReader::get(JsonValue json, std::optional<float>& value, Range range) {
  if (json) get(json, value.emplace(), range);
}

void KeyReader::get(JsonValue json, std::vector<CurvePoint>& curve, Range range) {
  for (const JsonValue pair : json.items()) {
    const std::vector<JsonValue> items = exactly(pair, 2);
    CurvePoint& point = curve.emplace_back();
    get(items[0], point.distance, range);
    get(items[1], point.gain, range);
  }
}

void KeyReader::get(JsonValue json, std::vector<Curve::Point>& curve, Range range) {
  const std::vector<JsonValue> pairs = json.items();
  if (json.is(JsonType::kList) && (pairs.empty() || pairs.size() > kMaxCurvePoints))
    return json.problem(fmt::format("a curve has from 1 to {} points", kMaxCurvePoints));
  for (const JsonValue pair : pairs) {
    const std::vector<JsonValue> items = exactly(pair, 2);
    Curve::Point point{};
    get(items[0], point.parameter, kParameterRange);
    get(items[1], point.value, range);
    if (!curve.empty() && point.parameter <= curve.back().parameter) pair.problem("the points must go up");
    curve.push_back(point);
  }
}

std::optional<Frame> KeyReader::time(JsonValue json, double most_seconds) const {
  const auto seconds = json.number(0, most_seconds);
  if (!seconds) return {};
  return std::llround(*seconds * rate_);
}

}  // namespace sori
