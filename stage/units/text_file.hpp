#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "sori/result.hpp"

namespace sori::stage {

inline constexpr std::size_t kMaxTextBytes = 1 << 20;

/// A whole file of up to kMaxTextBytes.
Result<std::string> read_text(const std::string& path);
/// Atomic. A file that is marked read-only is refused.
Result<> write_text(const std::string& path, std::string_view text);

template <class Content>
using Parser = Result<Content> (*)(std::string_view text, const std::string& path);

template <class Content>
Result<Content> read_parsed(const std::string& path, Parser<Content> parse) {
  return read_text(path).and_then([&](const std::string& text) { return parse(text, path); });
}

/// Saves the text only if it parses, so that a good file is never replaced by one that does not load.
template <class Content>
Result<> write_checked(const std::string& path, std::string_view text, Parser<Content> parse) {
  if (const auto parsed = parse(text, path); !parsed) {
    return fail("Not saved, as it would not load again: " + parsed.error().message);
  }
  return write_text(path, text);
}

}  // namespace sori::stage
