#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "pack/archive.hpp"

namespace sori {

/// `sounds.zip!/coin.wav` is the file `coin.wav` in the pack `sounds.zip`.
inline constexpr std::string_view kPackSeparator = "!/";
inline constexpr std::string_view kPackedBank = "bank.json";

/// Whether the file starts as a ZIP does.
bool is_pack(Reader& file);

/// `name` with no `.`, `..` or empty parts, or nothing if it leads out of the pack.
std::optional<std::string> name_in_pack(std::string_view name);

/// The files of another FileSystem, and those in its packs.
class PackFiles final : public FileSystem {
 public:
  explicit PackFiles(std::shared_ptr<FileSystem> outer) : outer_(std::move(outer)) {}
  /// `outer` must outlive this.
  explicit PackFiles(FileSystem& outer) : outer_(std::shared_ptr<void>(), &outer) {}

  Result<std::unique_ptr<Reader>> open(std::string_view path) override;
  Result<> check(std::string_view path) override {
    return locate(path).pack ? FileSystem::check(path) : outer_->check(path);
  }
  std::string canonical(std::string_view path) override;

  /// Where the name within a pack starts, or 0 if the path leads into none.
  std::size_t name_start(std::string_view path) { return locate(path).name_start; }

 private:
  struct Located {
    std::size_t name_start = 0;
    std::string_view pack_path;
    std::unique_ptr<Reader> pack;
  };
  struct Known {
    std::string ending;
    std::shared_ptr<Archive> archive;
  };

  Located locate(std::string_view path);
  Result<std::shared_ptr<Archive>> archive_of(Located located);

  std::shared_ptr<FileSystem> outer_;
  std::mutex mutex_;
  std::unordered_map<std::string, Known> known_;
};

}  // namespace sori
