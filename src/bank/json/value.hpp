#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "bank/json/document.hpp"
#include "bank/problems.hpp"

namespace sori {

/// Where something was written, for a message that comes after the reading is done.
struct JsonPlace {
  const JsonDocument* document = nullptr;
  std::uint32_t node = 0;

  std::string describe() const { return document->place(node); }
};

/// A value of a document, or the absence of one. Each reader returns nothing if the value is absent, and records a
/// problem and returns nothing if it is of the wrong kind, so `fields["pan"].number(-1, 1)` is a whole optional key.
class JsonValue {
 public:
  JsonValue() = default;
  JsonValue(JsonPlace place, Problems& problems) : place_(place), problems_(&problems) {}

  explicit operator bool() const { return place_.document != nullptr; }
  bool is(JsonType type) const { return *this && node().type == type; }
  std::string_view key() const { return place_.document->view(node().key); }
  JsonPlace place() const { return place_; }
  Problems& problems() const { return *problems_; }
  void problem(std::string_view cause) const { problems_->add(place_.describe(), cause); }

  std::optional<bool> boolean() const;
  /// For a list of two numbers, one from between them, which is the same whenever it is asked for.
  std::optional<double> number(double min, double max) const;
  std::optional<float> real(double min, double max) const;
  std::optional<int> integer(int min, int max) const;
  std::optional<std::uint64_t> unsigned_64() const;
  /// Text that is not empty.
  std::optional<std::string_view> text() const;
  /// The index of the word among `words`.
  std::optional<int> choice(std::span<const std::string_view> words) const;
  std::optional<int> choice(std::initializer_list<std::string_view> words) const { return choice(std::span(words)); }

  std::vector<JsonValue> items() const;
  /// The items of a list, or else the value itself.
  std::vector<JsonValue> one_or_many() const;
  std::vector<JsonValue> members() const;

 private:
  const JsonDocument::Node& node() const { return place_.document->nodes[place_.node]; }
  std::optional<double> drawn(double min, double max, bool whole) const;
  bool is_range() const { return is(JsonType::kList) && node().end == place_.node + 3; }
  bool expect(JsonType type, std::string_view wanted) const;
  std::vector<JsonValue> children() const;

  JsonPlace place_;
  Problems* problems_ = nullptr;
};

/// Reads an object key by key. The keys that were asked for are the known ones, so a new key is one new line.
class JsonFields {
 public:
  explicit JsonFields(JsonValue object);

  /// `key` must outlive this, as a literal does.
  JsonValue operator[](std::string_view key);
  /// The same, with a problem if it is absent.
  JsonValue required(std::string_view key);
  /// Reads the keys that any file may start with: "version" and "$schema".
  void read_header();
  /// Records a problem for each key that nobody asked for. `what` is such as "a sound".
  void finish(std::string_view what);

 private:
  JsonValue find(std::string_view key);

  JsonValue object_;
  std::vector<JsonValue> unread_;
  std::vector<std::string_view> known_;
};

}  // namespace sori
