#pragma once

#include <random>
#include <string>
#include <string_view>

// Changes that keep a text's syntax, so that the fuzzer gets past the parser to what the text means.
namespace sori::fuzz {

/// Changes, drops or adds one value, which may come from `donor`. Empty if either is not JSON.
std::string mutate_json(std::string_view text, std::string_view donor, std::minstd_rand& random);
/// Changes one number, or drops or adds a line, which may come from `donor`.
std::string mutate_lines(std::string_view text, std::string_view donor, std::minstd_rand& random);

}  // namespace sori::fuzz
