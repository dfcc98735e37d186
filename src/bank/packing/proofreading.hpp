#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "bank/table.hpp"
#include "sori/audio_info.hpp"
#include "sori/pack.hpp"

namespace sori {

/// A bank whose audio has all been read through.
struct ProofreadBank {
  struct File {
    /// The nodes of the document that name it.
    std::vector<std::uint32_t> nodes;
    AudioInfo info;
    /// Its highest sample.
    float peak = 0;
    std::uint64_t hash = 0;
  };

  /// By canonical path.
  using Files = std::map<std::string, File>;

  std::unique_ptr<const JsonDocument> document;
  Files files;
};

/// Finds what loading a bank would, and in the same list what shows only later or on another system: audio that is
/// damaged, and names in the wrong letter case.
Result<ProofreadBank> proofread(std::string_view path, FileSystem& files, const PackOptions& options = {});

}  // namespace sori
