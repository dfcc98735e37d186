#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>

namespace sori {

struct NameHash : std::hash<std::string_view> {
  using is_transparent = void;
};

/// A map from text that can be searched with a string_view.
template <class T>
using NameMap = std::unordered_map<std::string, T, NameHash, std::equal_to<>>;

}  // namespace sori
