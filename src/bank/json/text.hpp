#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "bank/json/document.hpp"

namespace sori {

/// `text` as a JSON string. Bytes that are not UTF-8 become U+FFFD.
std::string json_string(std::string_view text);

/// The document as indented JSON, with other text at the nodes that `replaced` lists.
std::string json_text(const JsonDocument& document, const std::map<std::uint32_t, std::string>& replaced);

}  // namespace sori
