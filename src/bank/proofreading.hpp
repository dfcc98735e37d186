#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>

#include "bank/bank_table.hpp"
#include "sori/audio_info.hpp"

namespace sori {

/// A bank whose audio has all been read through.
struct ProofreadBank {
  struct File {
    /// The nodes of the document that name it.
    std::vector<std::uint32_t> nodes;
    std::string format;
    /// Its highest sample.
    float peak = 0;
    std::size_t hash = 0;
  };

  std::unique_ptr<const JsonDocument> document;
  /// By canonical path.
  std::map<std::string, File> files;
};

/// Finds what loading a bank would, and in the same list what shows only later or on another system: audio that is
/// damaged, and names in the wrong letter case. `go_on` is told the share that is done.
Result<ProofreadBank> proofread(std::string_view path, FileSystem& files, std::span<const std::string> own_buses = {},
                                const std::function<bool(double)>& go_on = {});

}  // namespace sori
