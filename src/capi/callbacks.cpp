#include "capi/callbacks.hpp"

#include <new>

#include "capi/values.hpp"

namespace sori::capi {
namespace {

class CallbackReader final : public Reader {
 public:
  explicit CallbackReader(const sori_files& files) : files_(files) {}
  ~CallbackReader() override {
    if (is_open_ && files_.close != nullptr) files_.close(files_.user, file_);
  }

  bool open(const char* path) { return is_open_ = files_.open(files_.user, path, &file_, &size_) != 0; }

  std::uint64_t size() const override { return size_; }

  Result<std::size_t> read(std::uint64_t offset, std::span<std::byte> out) override {
    // The callback is never asked for anything past the end, so one that copies from memory needs no check.
    const std::uint64_t wanted = std::min<std::uint64_t>(out.size(), size_ - std::min(offset, size_));
    std::size_t filled = 0;
    while (filled < wanted) {
      const std::int64_t got = files_.read(files_.user, file_, offset + filled, &out[filled], wanted - filled);
      if (got < 0 || static_cast<std::uint64_t>(got) > wanted - filled) return fail("the game's read callback failed");
      if (got == 0) break;
      filled += static_cast<std::size_t>(got);
    }
    return filled;
  }

 private:
  sori_files files_;
  void* file_ = nullptr;
  std::uint64_t size_ = 0;
  bool is_open_ = false;
};

class CallbackFileSystem final : public FileSystem {
 public:
  explicit CallbackFileSystem(const sori_files& files) : files_(files) {}

  Result<std::unique_ptr<Reader>> open(std::string_view path) override {
    auto reader = std::make_unique<CallbackReader>(files_);
    if (!reader->open(std::string(path).c_str())) return fail("the game's open callback could not open it");
    return reader;
  }

 private:
  sori_files files_;
};

}  // namespace

LogCallback as_log(sori_log_callback log, void* user) {
  if (log == nullptr) return {};
  // The engine logs from destructors and from its own threads, where nothing could catch a failure to copy.
  return [log, user](LogLevel level, std::string_view message) {
    std::string copy;
    try {
      copy = message;
    } catch (const std::bad_alloc&) {
      return log(user, SORI_LOG_ERROR, kOutOfMemory);
    }
    log(user, to_c(level), copy.c_str());
  };
}

std::shared_ptr<FileSystem> as_file_system(const sori_files& files) {
  if (files.open == nullptr && files.read == nullptr && files.close == nullptr) return nullptr;
  if (files.open == nullptr || files.read == nullptr) refuse("`files` needs both `open` and `read`");
  return std::make_shared<CallbackFileSystem>(files);
}

}  // namespace sori::capi
