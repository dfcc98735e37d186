#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "sori/export.h"
#include "sori/result.hpp"

namespace sori {

namespace codec {
class OutputFile;
}

/// Writes a whole file the way Sori writes its own, for a game's settings or a tool's documents. The new file takes the
/// path only once it is complete, so a failure leaves what was there. `path` is UTF-8.
SORI_API Result<> save_file(std::string_view path, std::string_view bytes);

/// save_file() in steps: to find a bad path before long work, or to keep several files only if all could be written.
/// A draft that is dropped without commit() leaves nothing behind.
class SORI_API FileDraft {
 public:
  static Result<FileDraft> open(std::string_view path);

  /// Appends.
  Result<> write(std::string_view bytes);
  /// Puts the file in its place. Call it once, last.
  Result<> commit();

 private:
  FileDraft() = default;
  Result<> named(const Result<>& result) const;

  std::string path_;
  std::shared_ptr<codec::OutputFile> file_;
};

}  // namespace sori
