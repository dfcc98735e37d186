#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "sori/file_system.hpp"

namespace sori::codec {

/// A Reader as codec libraries want it: a position, buffered small reads, and no errors to handle. After an error
/// every read comes back empty, and whoever owns the source reports the cause.
class Source {
 public:
  explicit Source(std::unique_ptr<Reader> reader);

  std::uint64_t size() const { return end_ - begin_; }
  std::uint64_t position() const { return position_; }
  void seek(std::uint64_t position) { position_ = position; }
  /// As lseek: returns the new position, or -1.
  std::int64_t seek(std::int64_t offset, int whence);

  /// Reads from the position, and advances it.
  std::size_t read(void* out, std::size_t count);
  /// Up to `count` bytes from `offset`. The position stays.
  std::string bytes_at(std::uint64_t offset, std::uint64_t count);
  /// The offset of the first `magic` from `offset` on, or the size.
  std::uint64_t find(std::string_view magic, std::uint64_t offset);

  /// Makes the bytes [begin, end) of the present window look like the whole file.
  void narrow(std::uint64_t begin, std::uint64_t end);
  /// The offset of the window in the file.
  std::uint64_t origin() const { return begin_; }
  /// Shows the whole file again.
  void widen();
  /// Shows `bytes` in place of those at `offset` of the window, to mend one field for a library.
  void patch(std::uint64_t offset, std::string bytes);

  const std::optional<std::string>& error() const { return error_; }
  void set_error(std::string cause);

  /// Ends the source's use, and hands back its reader.
  std::unique_ptr<Reader> release() { return std::move(reader_); }

 private:
  bool fetch(std::uint64_t offset, std::byte* out, std::size_t count);

  std::unique_ptr<Reader> reader_;
  std::uint64_t file_size_;
  std::uint64_t begin_ = 0;
  std::uint64_t end_;
  std::uint64_t position_ = 0;
  std::optional<std::string> error_;
  std::uint64_t patch_at_ = 0;
  std::string patch_;
  std::uint64_t buffer_begin_ = 0;
  std::uint64_t buffer_end_ = 0;
  std::array<std::byte, 16'384> buffer_;
};

}  // namespace sori::codec
