#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include "sori/file_system.hpp"

namespace sori::codec {

enum class Endian { kLittle, kBig };

/// Reads the fields of a header in turn. Past the end every number is 0 and every string empty.
class Fields {
 public:
  Fields(std::string_view bytes, Endian endian) : rest_(bytes), endian_(endian) {}

  std::size_t left() const { return rest_.size(); }

  std::string_view take(std::uint64_t count) {
    const std::string_view taken = rest_.substr(0, std::min<std::uint64_t>(count, rest_.size()));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::uint64_t number(std::size_t bytes) {
    const std::string_view field = take(bytes);
    if (field.size() < bytes) return 0;
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < bytes; ++i) {
      value = value << 8 | static_cast<unsigned char>(field[endian_ == Endian::kBig ? i : bytes - 1 - i]);
    }
    return value;
  }

  std::uint32_t u8() { return static_cast<std::uint32_t>(number(1)); }
  std::uint32_t u16() { return static_cast<std::uint32_t>(number(2)); }
  std::uint32_t u32() { return static_cast<std::uint32_t>(number(4)); }
  std::uint64_t u64() { return number(8); }

 private:
  std::string_view rest_;
  Endian endian_;
};

/// `count` bytes from `offset` on, or fewer at the end of the file.
inline Result<std::string> read_bytes(Reader& file, std::uint64_t offset, std::size_t count) {
  std::string bytes(count, '\0');
  const Result<std::size_t> read = file.read(offset, std::as_writable_bytes(std::span(bytes)));
  if (!read) return fail(read.error());
  bytes.resize(*read);
  return bytes;
}

/// Whether `bytes` has `magic` at `offset`.
inline bool has_at(std::string_view bytes, std::size_t offset, std::string_view magic) {
  return offset <= bytes.size() && bytes.substr(offset).starts_with(magic);
}

inline std::string little_endian(std::uint64_t value, std::size_t bytes) {
  std::string field;
  for (std::size_t i = 0; i < bytes; ++i) field += static_cast<char>(value >> (8 * i));
  return field;
}

inline std::string big_endian(std::uint64_t value, std::size_t bytes) {
  std::string field = little_endian(value, bytes);
  std::ranges::reverse(field);
  return field;
}

}  // namespace sori::codec
