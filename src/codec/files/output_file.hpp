#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <string_view>

#include "sori/result.hpp"

namespace sori::codec {

/// A file that is written beside its path and takes that path only at commit(). Errors give the cause alone.
class OutputFile {
 public:
  OutputFile() = default;
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  Result<> open(std::string_view path);

  /// A failure is kept for status() and commit().
  void write(const void* bytes, std::size_t count);
  void write(std::string_view bytes) { write(bytes.data(), bytes.size()); }
  void flush();
  void seek(std::uint64_t offset);
  std::uint64_t position();

  Result<> status() const;
  Result<> commit();

 private:
  void note_failure();

  std::filesystem::path target_;
  std::filesystem::path partial_;
  std::ofstream file_;
  std::optional<std::string> error_;
};

}  // namespace sori::codec
