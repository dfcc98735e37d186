#include "codec/files/output_file.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <random>

#include "base/paths.hpp"

namespace sori::codec {

OutputFile::~OutputFile() {
  file_.close();
  std::error_code ignored;
  if (!partial_.empty()) std::filesystem::remove(partial_, ignored);
}

Result<> OutputFile::open(std::string_view path) {
  if (auto usable = check_path(path); !usable) return usable;
  std::error_code error;
  // Through a symbolic link, it is the file that is replaced and not the link.
  target_ = std::filesystem::weakly_canonical(native_path(path), error);
  if (error) return fail("cannot write it: " + error.message());
  const auto existing = std::filesystem::status(target_, error);
  if (exists(existing) && !is_regular_file(existing)) return fail("cannot write it: it is not a regular file");

  std::random_device random;
  partial_ = target_.parent_path() / fmt::format(".sori-{:08x}{:08x}.part", random(), random());
  file_.open(partial_, std::ios::binary);
  note_failure();
  if (exists(existing)) std::filesystem::permissions(partial_, existing.permissions(), error);
  return status();
}

void OutputFile::write(const void* bytes, std::size_t count) {
  file_.write(static_cast<const char*>(bytes), static_cast<std::streamsize>(count));
  note_failure();
}

void OutputFile::flush() {
  file_.flush();
  note_failure();
}

void OutputFile::seek(std::uint64_t offset) {
  file_.seekp(static_cast<std::streamoff>(offset));
  note_failure();
}

std::uint64_t OutputFile::position() { return static_cast<std::uint64_t>(file_.tellp()); }

Result<> OutputFile::status() const {
  if (error_) return fail("cannot write it: " + *error_);
  return {};
}

Result<> OutputFile::commit() {
  file_.close();
  note_failure();
  if (error_) return status();
  std::error_code error;
  std::filesystem::rename(partial_, target_, error);
  if (error) {
    error_ = error.message();
  } else {
    partial_.clear();
  }
  return status();
}

void OutputFile::note_failure() {
  if (!file_ && !error_) error_ = std::generic_category().message(errno);
}

}  // namespace sori::codec
