#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "sori/export.h"
#include "sori/result.hpp"

namespace sori {

/// An open file. One thread uses it at a time, and never the audio thread.
class SORI_API Reader {
 public:
  virtual ~Reader() = default;

  virtual std::uint64_t size() const = 0;

  /// Fills `out` from `offset` on, and returns how many bytes it read: fewer only at the end of the file.
  /// An error gives the cause alone; Sori adds the file's name.
  virtual Result<std::size_t> read(std::uint64_t offset, std::span<std::byte> out) = 0;
};

/// Where an engine's files come from. Several threads may call it at once.
class SORI_API FileSystem {
 public:
  virtual ~FileSystem() = default;

  /// `path` is UTF-8. An error gives the cause alone; Sori adds the path.
  virtual Result<std::unique_ptr<Reader>> open(std::string_view path) = 0;

  /// Whether the file is there, with the error of open() if not. A bank asks this of each of its files.
  virtual Result<> check(std::string_view path) {
    return open(path).map([](const std::unique_ptr<Reader>&) {});
  }

  /// The one spelling of `path` that every path to the same file has. Loads of it share memory, and streams reopen it.
  virtual std::string canonical(std::string_view path) { return std::string(path); }
};

/// The operating system's files.
SORI_API std::shared_ptr<FileSystem> native_file_system();

/// Reads `bytes`, and keeps `owner` alive while it does.
SORI_API std::unique_ptr<Reader> memory_reader(std::span<const std::byte> bytes,
                                               std::shared_ptr<const void> owner = {});

}  // namespace sori
