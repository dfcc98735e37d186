#pragma once

#include <zip.h>

#include <optional>

#include "pack/archive.hpp"

namespace sori {

/// Shows libzip a Reader. It must outlive the source that it makes.
class ZipSource {
 public:
  using Opener = decltype(ArchiveEntry::open);

  ZipSource(std::uint64_t size, Opener open);
  ~ZipSource() { zip_error_fini(&error_); }
  ZipSource(const ZipSource&) = delete;
  ZipSource& operator=(const ZipSource&) = delete;

  zip_source_t* make();
  /// Why the reader last failed, for which libzip has no words.
  std::optional<Error> take_failure() { return std::exchange(failure_, {}); }

 private:
  zip_int64_t obey(void* data, zip_uint64_t size, zip_source_cmd_t command);
  zip_int64_t refuse(Error cause);

  std::uint64_t size_;
  Opener open_;
  std::unique_ptr<Reader> reader_;
  std::uint64_t position_ = 0;
  zip_error_t error_{};
  std::optional<Error> failure_;
};

}  // namespace sori
