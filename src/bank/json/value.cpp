#include "bank/json/value.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>

#include "base/random.hpp"

namespace sori {
namespace {

constexpr int kFormatVersion = 1;

std::string describe_json(const JsonDocument& document, const JsonDocument::Node& node) {
  switch (node.type) {
    case JsonType::kNull:
      return "null";
    case JsonType::kBoolean:
      return node.whole != 0 ? "true" : "false";
    case JsonType::kNumber:
      return fmt::format("the number {}", node.number);
    case JsonType::kText:
      return "the text " + quote(document.view(node.text));
    case JsonType::kList:
      return "a list";
    case JsonType::kObject:
      break;
  }
  return "an object";
}

}  // namespace

bool JsonValue::expect(JsonType type, std::string_view wanted) const {
  if (*this && !is(type)) problem(fmt::format("expected {}, not {}", wanted, describe_json(*place_.document, node())));
  return is(type);
}

std::optional<bool> JsonValue::boolean() const {
  if (!expect(JsonType::kBoolean, "true or false")) return {};
  return node().whole != 0;
}

std::optional<double> JsonValue::drawn(double min, double max, bool whole) const {
  std::vector<double> ends;
  for (const JsonValue end : children()) {
    std::optional<double> value;
    if (whole) {
      value = end.integer(static_cast<int>(min), static_cast<int>(max));
    } else {
      value = end.number(min, max);
    }
    if (value) ends.push_back(*value);
  }
  if (ends.size() != 2) return {};
  const auto [low, high] = std::minmax(ends[0], ends[1]);
  Random random(place_.document->seed, place_.node);
  return whole ? std::floor(random.between(low, high + 1)) : random.between(low, high);
}

std::optional<double> JsonValue::number(double min, double max) const {
  if (is_range()) return drawn(min, max, false);
  if (!expect(JsonType::kNumber, is(JsonType::kList) ? "a number, or two for a range" : "a number")) return {};
  if (node().number >= min && node().number <= max) return node().number;
  problem(fmt::format("{} is out of range: it must be from {} to {}", node().number, min, max));
  return {};
}

std::optional<float> JsonValue::real(double min, double max) const {
  const auto value = number(min, max);
  if (!value) return {};
  return static_cast<float>(*value);
}

std::optional<int> JsonValue::integer(int min, int max) const {
  const auto value = is_range() ? drawn(min, max, true) : number(min, max);
  if (!value) return {};
  if (*value == std::floor(*value)) return static_cast<int>(*value);
  problem(fmt::format("expected a whole number, not {}", *value));
  return {};
}

std::optional<std::uint64_t> JsonValue::unsigned_64() const {
  if (is(JsonType::kNumber) && node().is_whole) return node().whole;
  // Such as 7.0, which some programs write for 7.
  return integer(0, std::numeric_limits<int>::max());
}

std::optional<std::string_view> JsonValue::text() const {
  if (!expect(JsonType::kText, "text in quotes")) return {};
  if (node().text.size > 0) return place_.document->view(node().text);
  problem("it must not be empty");
  return {};
}

std::optional<int> JsonValue::choice(std::span<const std::string_view> words) const {
  const auto word = text();
  if (!word) return {};
  if (const auto found = std::ranges::find(words, *word); found != words.end()) {
    return static_cast<int>(found - words.begin());
  }
  problem(fmt::format(R"({} is not one of "{}")", quote(*word), fmt::join(words, R"(", ")")));
  return {};
}

std::vector<JsonValue> JsonValue::children() const {
  std::vector<JsonValue> values;
  values.reserve(std::min(node().end - place_.node - 1, 16U));
  for (std::uint32_t i = place_.node + 1; i < node().end; i = place_.document->nodes[i].end) {
    values.emplace_back(JsonPlace{place_.document, i}, *problems_);
  }
  return values;
}

std::vector<JsonValue> JsonValue::items() const {
  return expect(JsonType::kList, "a list in [ ]") ? children() : std::vector<JsonValue>();
}

std::vector<JsonValue> JsonValue::one_or_many() const {
  return !*this || is(JsonType::kList) ? items() : std::vector{*this};
}

std::vector<JsonValue> JsonValue::members() const {
  return expect(JsonType::kObject, "an object in { }") ? children() : std::vector<JsonValue>();
}

JsonFields::JsonFields(JsonValue object) : object_(object), unread_(object.members()) { known_.reserve(64); }

// A repeat of the key goes too, since the parser has reported it.
JsonValue JsonFields::find(std::string_view key) {
  const auto has_key = [key](const JsonValue& member) { return member.key() == key; };
  const auto found = std::ranges::find_if(unread_, has_key);
  if (found == unread_.end()) return {};
  const JsonValue value = *found;
  std::erase_if(unread_, has_key);
  return value;
}

JsonValue JsonFields::operator[](std::string_view key) {
  known_.push_back(key);
  return find(key);
}

JsonValue JsonFields::required(std::string_view key) {
  const JsonValue value = (*this)[key];
  if (!value && object_.is(JsonType::kObject)) object_.problem(fmt::format(R"("{}" is missing)", key));
  return value;
}

void JsonFields::read_header() {
  (*this)["$schema"].text();
  const JsonValue version = (*this)["version"];
  if (const auto number = version.integer(1, std::numeric_limits<int>::max()); number > kFormatVersion) {
    version.problem(fmt::format("the file is of version {}, and this Sori reads version {}", *number, kFormatVersion));
  }
}

void JsonFields::finish(std::string_view what) {
  for (const JsonValue& member : unread_) {
    const std::string hint = member.problems().suggestion(member.key(), known_);
    member.problem(fmt::format("unknown key {} in {}{}", quote(member.key()), what, hint));
  }
  unread_.clear();
}

}  // namespace sori
