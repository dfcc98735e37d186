#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "sori/file_system.hpp"

namespace sori {

inline constexpr std::uint64_t kMaxPackEntries = 1'000'000;
/// A deflated entry cannot be sought in, so it is held in memory while it is open.
inline constexpr std::uint64_t kMaxDeflatedBytes = std::uint64_t{256} << 20;

/// An open ZIP file. Any thread, several at once. Errors give the cause alone.
class Archive {
 public:
  virtual ~Archive() = default;

  /// The reader keeps the archive open.
  virtual Result<std::unique_ptr<Reader>> open(const std::string& name) = 0;
};

Result<std::shared_ptr<Archive>> open_archive(std::unique_ptr<Reader> file);

struct ArchiveEntry {
  std::string name;
  std::uint64_t size = 0;
  /// Called when the entry's turn comes, so that only one file is open at a time.
  std::function<Result<std::unique_ptr<Reader>>()> open;
  bool deflate = false;
};

/// Replaces the file at `path`, or fails and leaves it alone. The same entries give the same bytes. `go_on` is told
/// the share that is done.
Result<> write_archive(const std::string& path, std::span<const ArchiveEntry> entries, std::string_view comment,
                       const std::function<bool(double)>& go_on);

}  // namespace sori
