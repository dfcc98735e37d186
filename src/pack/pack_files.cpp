#include "pack/pack_files.hpp"

#include <algorithm>

#include "codec/bytes.hpp"

namespace sori {
namespace {

constexpr std::uint64_t kPackEndingBytes = 1024;
// Each holds a file open.
constexpr std::size_t kMostKnownPacks = 64;

// What tells one edition of a pack from the next: its size and its last bytes, where `sori pack` puts a hash of all.
Result<std::string> ending_of(Reader& pack) {
  const std::uint64_t count = std::min(pack.size(), kPackEndingBytes);
  return codec::read_bytes(pack, pack.size() - count, count).map([&](const std::string& ending) {
    return ending + std::to_string(pack.size());
  });
}

}  // namespace

bool is_pack(Reader& file) {
  const Result<std::string> magic = codec::read_bytes(file, 0, 4);
  return magic && (*magic == "PK\3\4" || *magic == "PK\5\6");
}

std::optional<std::string> name_in_pack(std::string_view name) {
  if (name.starts_with('/') || name.find('\0') != std::string_view::npos) return {};
  std::string plain;
  while (!name.empty()) {
    const std::string_view part = name.substr(0, name.find('/'));
    name.remove_prefix(std::min(part.size() + 1, name.size()));
    if (part == "..") {
      if (plain.empty()) return {};
      plain.resize(plain.rfind('/'));
    } else if (!part.empty() && part != ".") {
      plain.append("/").append(part);
    }
  }
  return plain.erase(0, 1);
}

// A folder's name may end in "!" too, so what comes before the separator has to be a pack.
PackFiles::Located PackFiles::locate(std::string_view path) {
  for (std::size_t at = 0; (at = path.find(kPackSeparator, at + 1)) != std::string_view::npos;) {
    auto file = outer_->open(path.substr(0, at));
    if (file && *file && is_pack(**file)) return {at + kPackSeparator.size(), path.substr(0, at), std::move(*file)};
  }
  return {};
}

Result<std::shared_ptr<Archive>> PackFiles::archive_of(Located located) {
  auto ending = ending_of(*located.pack);
  if (!ending) return fail(ending.error());
  const std::string path(located.pack_path);
  {
    const std::scoped_lock lock(mutex_);
    if (const auto found = known_.find(path); found != known_.end() && found->second.ending == *ending) {
      return found->second.archive;
    }
  }
  auto archive = open_archive(std::move(located.pack));
  if (!archive) return archive;
  const std::scoped_lock lock(mutex_);
  if (known_.size() == kMostKnownPacks) known_.clear();
  known_[path] = {std::move(*ending), *archive};
  return archive;
}

Result<std::unique_ptr<Reader>> PackFiles::open(std::string_view path) {
  Located located = locate(path);
  if (!located.pack) return outer_->open(path);
  const auto name = name_in_pack(path.substr(located.name_start));
  if (!name) return fail("the name leads out of its pack");
  return archive_of(std::move(located)).and_then([&](const auto& archive) { return archive->open(*name); });
}

std::string PackFiles::canonical(std::string_view path) {
  const Located located = locate(path);
  if (!located.pack) return outer_->canonical(path);
  const std::string_view name = path.substr(located.name_start);
  return outer_->canonical(located.pack_path).append(kPackSeparator) + name_in_pack(name).value_or(std::string(name));
}

}  // namespace sori
