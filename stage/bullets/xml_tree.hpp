#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "sori/result.hpp"

namespace sori::stage {

inline constexpr int kMaxXmlNesting = 64;
inline constexpr int kMaxXmlElements = 10'000;

struct XmlElement {
  std::string name;
  int line = 0;
  std::map<std::string, std::string> attributes;
  /// All the text directly inside it.
  std::string text;
  std::vector<XmlElement> children;
};

/// The root element of a document. `file` is for the error. Nothing that the document refers to is fetched.
Result<XmlElement> parse_xml(std::string_view bytes, const std::string& file);

}  // namespace sori::stage
