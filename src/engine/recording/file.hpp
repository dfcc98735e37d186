#pragma once

#include <string>
#include <vector>

#include "engine/recording/names.hpp"

// A recording as a file.
namespace sori {

/// What a recorder has, taken under the engine's lock so that it can be written outside it.
struct RecordingDraft {
  struct Cue {
    Frame at;
    /// It lives as long as the recorder.
    const std::string* keys;
    bool cancelled = false;
  };

  RecordedEngine engine;
  Frame length = 0;
  std::vector<Cue> cues;
  RecordedFiles files;
  std::vector<std::string> missing;
};

/// Adds to the draft's `missing` any of its files that `files` can no longer read.
Result<> write_recording(RecordingDraft& draft, std::string_view path, FileSystem& files);

/// The file's hash, as a recording spells it.
Result<std::string> fingerprint_of(Reader& file);

}  // namespace sori
