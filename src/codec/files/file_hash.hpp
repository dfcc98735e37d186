#pragma once

#include <cstdint>

#include "sori/file_system.hpp"

namespace sori {

/// A number that changes when any byte of the file does, and is the same on every machine. It reads the bytes in order,
/// which is what tests the checksum of a file in a pack.
Result<std::uint64_t> hash_of(Reader& file);

}  // namespace sori
