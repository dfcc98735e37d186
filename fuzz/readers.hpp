#pragma once

#include <source_location>
#include <string_view>

#include "sori/result.hpp"

// Each reader takes arbitrary bytes as one kind of file, uses what it can read, and aborts if a promise is broken.
namespace sori::fuzz {

Result<> read_audio(std::string_view input);
/// A bank or a pack.
Result<> read_bank(std::string_view input);
/// A timeline or a recording.
Result<> read_timeline(std::string_view input);
Result<> read_calibration(std::string_view input);

Result<> read_pattern(std::string_view input);
Result<> read_animation(std::string_view input);
Result<> read_unit(std::string_view input);
Result<> read_bulletml(std::string_view input);
Result<> read_looks(std::string_view input);

enum class Shape { kBytes, kJson, kLines };

struct FileKind {
  /// Its seeds are in the folder of this name.
  std::string_view name;
  Shape shape;
  Result<> (*read)(std::string_view input);
};

/// Ends the program if there is none.
const FileKind& find_kind(std::string_view name);

void require(bool condition, std::source_location where = std::source_location::current());

}  // namespace sori::fuzz
