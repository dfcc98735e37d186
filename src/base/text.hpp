#pragma once

#include <string>
#include <string_view>

#include "sori/result.hpp"

namespace sori {

/// Text from a file made safe to print: valid UTF-8 on one line. Stray bytes become U+FFFD, control characters spaces.
std::string printable(std::string_view text);

/// "name: cause", fit to print.
std::string message_in(std::string_view name, std::string_view cause);
inline tl::unexpected<Error> fail_in(std::string_view name, std::string_view cause) {
  return fail(message_in(name, cause));
}

/// With ASCII letters in upper case.
std::string upper_case(std::string_view text);

bool is_utf8(std::string_view text);

}  // namespace sori
