#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace sori {

/// Text to put in place of some other.
struct JsonMend {
  std::size_t start = 0;
  std::size_t size = 0;
  std::string text;
};

/// What a person most likely did, and what they meant if that is plain.
struct SyntaxSlip {
  std::string cause;
  /// It only serves to find the file's other problems. The file is still refused.
  std::optional<JsonMend> mend;
};

/// From the parser's complaint, how far it had read, and how far it had read for the last thing that was right.
SyntaxSlip explain_syntax(std::string_view complaint, std::string_view text, std::size_t bytes_read, std::size_t good);

}  // namespace sori
