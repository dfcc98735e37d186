#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "bank/json/value.hpp"
#include "bank/name_hints.hpp"
#include "pack/pack_files.hpp"

namespace sori {

/// The parsed files behind a table. Its names and places point into them.
using JsonDocuments = std::vector<std::unique_ptr<const JsonDocument>>;

/// The files that one bank or timeline is read from and names.
class SourceFiles {
 public:
  SourceFiles(FileSystem& files, JsonDocuments& documents, Problems& problems)
      : files_(files), documents_(documents), problems_(problems) {}

  /// The whole of a JSON file or of a pack's bank, or a problem and no value. `named_by` is where its path was
  /// written, if anywhere.
  JsonValue read_json(std::string_view path, JsonValue named_by = {});

  /// Seeds the random ranges of the JSON files, both those read so far and later ones.
  void set_seed(std::uint64_t seed);

  /// `name` as a path from the folder of the file in which `where` stands. Backslashes count as slashes.
  static std::optional<std::string> resolve(std::string_view name, JsonValue where);

  /// Whether the file can be opened. An error names the file and the cause.
  const Result<>& check(const std::string& path);

  /// The path of the file that a value names, with a problem if that cannot be opened. Nothing if it names none.
  std::optional<std::string> read_path(JsonValue name);

  /// The file that check() has found at this path, or with an extension added to it.
  std::optional<std::string> found_as(const std::string& path);

  std::string canonical(std::string_view path) { return files_.canonical(path); }
  FileSystem& files() { return files_; }

  /// Makes room to remember this many.
  void expect(std::size_t files) { checked_.reserve(files); }

 private:
  PackFiles files_;
  JsonDocuments& documents_;
  Problems& problems_;
  std::uint64_t seed_ = 1;
  std::unordered_map<std::string, Result<>> checked_;
  std::unordered_map<std::string, std::string> by_stem_;
  NameHints hints_;
};

}  // namespace sori
