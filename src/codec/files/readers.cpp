#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <system_error>

#include "base/paths.hpp"
#include "sori/file_system.hpp"

namespace sori {
namespace {

class MemoryReader final : public Reader {
 public:
  MemoryReader(std::span<const std::byte> bytes, std::shared_ptr<const void> owner)
      : bytes_(bytes), owner_(std::move(owner)) {}

  std::uint64_t size() const override { return bytes_.size(); }

  Result<std::size_t> read(std::uint64_t offset, std::span<std::byte> out) override {
    if (offset >= bytes_.size()) return 0;
    const std::size_t count = std::min<std::size_t>(out.size(), bytes_.size() - offset);
    std::copy_n(bytes_.data() + offset, count, out.data());
    return count;
  }

 private:
  std::span<const std::byte> bytes_;
  std::shared_ptr<const void> owner_;
};

class NativeReader final : public Reader {
 public:
  Result<> open(const std::filesystem::path& path) {
    // Decoders buffer for themselves, whatever the reader.
    file_.rdbuf()->pubsetbuf(nullptr, 0);
    file_.open(path, std::ios::binary | std::ios::ate);
    if (!file_) return fail(std::generic_category().message(errno));
    size_ = position_ = static_cast<std::uint64_t>(file_.tellg());
    return {};
  }

  std::uint64_t size() const override { return size_; }

  Result<std::size_t> read(std::uint64_t offset, std::span<std::byte> out) override {
    if (offset >= size_) return 0;
    const bool in_place = file_.good() && offset == position_;
    file_.clear();
    if (!in_place) file_.seekg(static_cast<std::streamoff>(offset));
    file_.read(reinterpret_cast<char*>(out.data()),
               static_cast<std::streamsize>(std::min<std::uint64_t>(out.size(), size_ - offset)));
    if (file_.bad()) return fail(std::generic_category().message(errno));
    position_ = offset + file_.gcount();
    return static_cast<std::size_t>(file_.gcount());
  }

 private:
  std::ifstream file_;
  std::uint64_t size_ = 0;
  std::uint64_t position_ = 0;
};

class NativeFileSystem final : public FileSystem {
 public:
  Result<std::unique_ptr<Reader>> open(std::string_view path) override {
    if (const auto usable = check_path(path); !usable) return fail(usable.error());
    const std::filesystem::path native = native_path(path);
    std::error_code error;
    const auto status = std::filesystem::status(native, error);
    if (error) return fail(error.message());
    if (is_directory(status)) return fail("it is a folder, not a file");
    // Opening a pipe would block until something wrote to it.
    if (!is_regular_file(status)) return fail("it is not a regular file");
    auto reader = std::make_unique<NativeReader>();
    if (auto opened = reader->open(native); !opened) return fail(opened.error());
    return reader;
  }

  Result<> check(std::string_view path) override {
    std::error_code error;
    const bool is_there = check_path(path) && is_regular_file(native_path(path), error);
    return is_there ? Result<>() : FileSystem::check(path);
  }

  std::string canonical(std::string_view path) override {
    if (!check_path(path)) return std::string(path);
    std::error_code error;
    const std::filesystem::path native = native_path(path);
    // The weak form takes twice as long, and only a missing file needs it.
    std::u8string spelling = true_path(native, error).u8string();
    if (error) spelling = std::filesystem::weakly_canonical(std::filesystem::absolute(native, error), error).u8string();
    return error || spelling.empty() ? std::string(path) : std::string(spelling.begin(), spelling.end());
  }
};

}  // namespace

std::shared_ptr<FileSystem> native_file_system() { return std::make_shared<NativeFileSystem>(); }

std::unique_ptr<Reader> memory_reader(std::span<const std::byte> bytes, std::shared_ptr<const void> owner) {
  return std::make_unique<MemoryReader>(bytes, std::move(owner));
}

}  // namespace sori
