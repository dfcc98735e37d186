#include "bank/json/text.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

namespace sori {
namespace {

void append_json(std::string& out, const JsonDocument& document, const std::map<std::uint32_t, std::string>& replaced,
                 std::uint32_t index, std::size_t depth) {
  const JsonDocument::Node& node = document.nodes[index];
  if (node.type == JsonType::kText) {
    const auto other = replaced.find(index);
    out += json_string(other != replaced.end() ? other->second : document.view(node.text));
  } else if (node.type == JsonType::kNumber) {
    out += node.is_whole ? std::to_string(node.whole) : fmt::format("{}", node.number);
  } else if (node.type == JsonType::kBoolean) {
    out += node.whole != 0 ? "true" : "false";
  } else if (node.type == JsonType::kNull) {
    out += "null";
  } else {
    // Each sound and each bus gets a line, so that a message's line number still says something.
    const bool is_object = node.type == JsonType::kObject;
    const bool breaks = depth < 2;
    out += is_object ? '{' : '[';
    for (std::uint32_t child = index + 1; child < node.end; child = document.nodes[child].end) {
      if (child > index + 1) out += breaks ? "," : ", ";
      if (breaks) out.append("\n").append(2 * depth + 2, ' ');
      if (is_object) out += json_string(document.view(document.nodes[child].key)) + ": ";
      append_json(out, document, replaced, child, depth + 1);
    }
    if (breaks) out.append("\n").append(2 * depth, ' ');
    out += is_object ? '}' : ']';
  }
}

}  // namespace

std::string json_string(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string json_text(const JsonDocument& document, const std::map<std::uint32_t, std::string>& replaced) {
  std::string out;
  append_json(out, document, replaced, 0, 0);
  return out + '\n';
}

}  // namespace sori
