#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "sori/result.hpp"

namespace sori::codec {

/// Text from a file made safe to print: valid UTF-8 on one line. Stray bytes become U+FFFD, control characters spaces.
std::string printable(std::string_view text);

/// "name: cause", fit to print.
std::string message_in(std::string_view name, std::string_view cause);
inline tl::unexpected<Error> fail_in(std::string_view name, std::string_view cause) {
  return fail(message_in(name, cause));
}

/// With ASCII letters in upper case.
std::string upper_case(std::string_view text);

/// Fails for text that can name no file on this system.
Result<> check_path(std::string_view utf8);

/// Throws for no text, even one that check_path refuses.
std::filesystem::path native_path(std::string_view utf8);

/// The other way, with forward slashes on every system.
std::string utf8_of(const std::filesystem::path& path);

}  // namespace sori::codec
