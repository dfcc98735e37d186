#pragma once

#include <filesystem>
#include <string_view>

#include "stage/content/picture.hpp"
#include "synth/track.hpp"

namespace sori::stage {

/// Where one generator's files go. A failure ends the program, and with it the build.
class ContentFolder {
 public:
  explicit ContentFolder(std::filesystem::path path);

  /// A `.wav`, `.flac` or `.ogg` file, scaled to this peak. A peak of 0 keeps its level.
  void save(std::string_view name, synth::Track track, float peak = 0.7F) const;
  /// A `.png` file.
  void save(std::string_view name, const Picture& picture) const;

 private:
  std::filesystem::path path_;
};

/// Each folder of stage/content that has code defines this.
void generate(const ContentFolder& folder);

}  // namespace sori::stage
