#include "units/text_file.hpp"

#include <algorithm>

#include "sori/file_system.hpp"

namespace sori::stage {

Result<std::string> read_text(const std::string& path) {
  const auto reader = native_file_system()->open(path);
  if (!reader) return fail(path + ": " + reader.error().message);
  // One byte past the limit is enough for the parser to refuse the file.
  std::string text(std::min<std::uint64_t>((*reader)->size(), kMaxTextBytes + 1), '\0');
  const auto count = (*reader)->read(0, std::as_writable_bytes(std::span(text)));
  if (!count) return fail(path + ": " + count.error().message);
  text.resize(*count);
  return text;
}

}  // namespace sori::stage
