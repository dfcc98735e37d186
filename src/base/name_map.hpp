#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>

namespace sori {

struct NameHash {
  using is_transparent = void;
  /// Were it noexcept, libstdc++ would not store the hashes, and would work them out again at each step of a search.
  std::size_t operator()(std::string_view name) const { return std::hash<std::string_view>()(name); }
};

/// A map from text that can be searched with a string_view.
template <class T>
using NameMap = std::unordered_map<std::string, T, NameHash, std::equal_to<>>;

}  // namespace sori
