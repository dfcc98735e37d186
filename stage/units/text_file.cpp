#include "stage/units/text_file.hpp"

#include <algorithm>

#include "sori/file_system.hpp"
#include "sori/save_file.hpp"
#include "stage/units/paths.hpp"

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

Result<> write_text(const std::string& path, std::string_view text) {
  using std::filesystem::perms;
  std::error_code missing;
  const auto status = std::filesystem::status(native_path(path), missing);
  if (exists(status) && (status.permissions() & perms::owner_write) == perms::none) {
    return fail(path + ": cannot write it: it is read-only");
  }
  return save_file(path, text);
}

}  // namespace sori::stage
