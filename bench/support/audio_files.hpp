#pragma once

#include <filesystem>
#include <string>

namespace sori::bench {

/// A folder of audio files for a benchmark to read, which is removed at the end of the scope.
class AudioFiles {
 public:
  AudioFiles();
  ~AudioFiles();
  AudioFiles(const AudioFiles&) = delete;
  AudioFiles& operator=(const AudioFiles&) = delete;

  /// Writes chords over noise, and returns the path. The name ends in .wav (16-bit), .flac, .ogg, .opus or .mp3.
  std::string make(const std::string& name, double seconds, int channels = 2, int rate = 48'000) const;
  /// Another file with the same content.
  std::string copy(const std::string& path);

 private:
  std::filesystem::path root_;
  int copies_ = 0;
};

}  // namespace sori::bench
