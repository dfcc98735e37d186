#pragma once

#include <imgui.h>

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace sori::stage {

/// Letters that the stage's own font lacks, taken from the system's fonts. Dear ImGui draws only what is in its atlas,
/// and all of Unicode would not fit, so they are added as users' texts call for them.
class Letters {
 public:
  /// Notes the letters of a UTF-8 text that `font` lacks.
  void need(std::string_view text, const ImFont& font);
  /// Looks up the letters that are new. True if the atlas should be built again.
  bool find_fonts();
  /// Adds them to the atlas's last font, which has this size.
  void merge_into(ImFontAtlas& atlas, float size) const;

 private:
  struct Source {
    std::string file;
    int face;
    /// Pairs of a first and a last letter, and then a 0.
    std::vector<ImWchar> ranges;
  };

  std::set<ImWchar> wanted_;
  bool has_new_ = false;
  std::vector<Source> sources_;
};

/// From the next picture on, this text can be drawn at 14 and 17 pixels. A Canvas sees to that itself, so call it for a
/// user's text that goes straight to Dear ImGui.
void need_letters(std::string_view text);

}  // namespace sori::stage
