#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "assets/buffer.hpp"
#include "assets/clip.hpp"
#include "sori/config.hpp"

namespace sori {

/// Turns a file into a clip, held as asked or else as its size suggests. Any thread. It must outlive its clips.
class ClipLoader {
 public:
  ClipLoader(const Config& config, CountedMemory& memory);

  FileSystem& files() const { return *files_; }

  /// `path` is the canonical one, and `name` is for messages.
  Result<std::shared_ptr<Clip>> load(const std::string& path, const std::string& name, Hold hold) const;
  /// Bytes have no file to stream from, so kStreamed holds them compressed.
  Result<std::shared_ptr<Clip>> load(std::span<const std::byte> file, const std::string& name, Hold hold) const;

 private:
  Result<std::unique_ptr<Reader>> open(const std::string& path, const std::string& name) const;
  Result<std::shared_ptr<Clip>> compress(Decoder& decoder, Reader& file, const std::string& name) const;

  std::shared_ptr<FileSystem> files_;
  std::vector<Codec> codecs_;
  CountedMemory& memory_;
};

}  // namespace sori
