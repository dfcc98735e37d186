#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace sori::codec {

/// Text from a file made safe to print: valid UTF-8 on one line. Stray bytes become U+FFFD, control characters spaces.
std::string printable(std::string_view text);

/// With ASCII letters in upper case.
std::string upper_case(std::string_view text);

inline std::filesystem::path native_path(std::string_view utf8) { return std::u8string(utf8.begin(), utf8.end()); }

}  // namespace sori::codec
