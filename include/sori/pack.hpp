#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "sori/export.h"
#include "sori/result.hpp"

namespace sori {

/// What becomes of the uncompressed audio that goes into a pack.
enum class PackEncoding { kKeep, kVorbis, kFlac };

struct PackOptions {
  PackEncoding encoding = PackEncoding::kKeep;
  /// Buses that the game adds itself, which the bank may name.
  std::vector<std::string> buses;
  /// Is told the share that is done, from 0 to 1. Returning false gives up.
  std::function<bool(double)> go_on;
  /// Banks that the game loads before this one, whose buses, sounds and snapshots it may name. They are checked too.
  std::vector<std::string> banks;
};

struct PackSummary {
  std::size_t audio_files = 0;
  /// How many of those were encoded.
  std::size_t encoded = 0;
};

/// Writes a bank and all the audio that it names to one ZIP file, which load_bank takes in its place. A bank with any
/// problem is refused whole, and after any failure whatever was at `out` stays as it was.
SORI_API Result<PackSummary> write_pack(std::string_view bank, std::string_view out, const PackOptions& options = {});

/// Reads a bank or a pack and every byte of its audio. The error has a line for each problem. The encoding in
/// `options` plays no part.
SORI_API Result<> proofread_bank(std::string_view bank, const PackOptions& options = {});

}  // namespace sori
