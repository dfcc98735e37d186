#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "bank/problems.hpp"

namespace sori {

/// Numbers names from 0, in the order in which they first appear. The text of each name must outlive the table.
class NameTable {
 public:
  /// The number of the name, which is added if it is new.
  int add(std::string_view name) {
    const auto [entry, is_new] = numbers_.try_emplace(name, size());
    if (is_new) names_.push_back(name);
    return entry->second;
  }

  void reserve(std::size_t count) { numbers_.reserve(count); }

  std::optional<int> find(std::string_view name) const {
    const auto entry = numbers_.find(name);
    return entry == numbers_.end() ? std::nullopt : std::optional(entry->second);
  }

  int size() const { return static_cast<int>(names_.size()); }
  std::string_view operator[](int number) const { return names_[number]; }

  std::string suggestion(std::string_view name, const Problems& problems) const {
    return problems.suggestion(name, names_);
  }

 private:
  std::vector<std::string_view> names_;
  std::unordered_map<std::string_view, int> numbers_;
};

}  // namespace sori
