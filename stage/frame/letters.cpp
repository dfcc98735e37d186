#include "stage/frame/letters.hpp"

#include <fontconfig/fontconfig.h>
#include <imgui_internal.h>
#include <stb_truetype.h>

#include <algorithm>
#include <memory>
#include <span>
#include <utility>

namespace sori::stage {
namespace {

// More than Chinese, Japanese and Korean have in common use between them, and few enough for one texture.
constexpr std::size_t kMostLetters = 12'000;
// The height of a line of Roboto, in ems.
constexpr float kLineHeight = 1.172F;

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

}  // namespace

void Letters::need(std::string_view text, const ImFont& font) {
  for (const char* at = text.data(); at < text.data() + text.size() && wanted_.size() < kMostLetters;) {
    unsigned code = 0;
    at += std::max(ImTextCharFromUtf8(&code, at, text.data() + text.size()), 1);
    const auto letter = static_cast<ImWchar>(code);
    if (letter > ' ' && font.FindGlyphNoFallback(letter) == nullptr && wanted_.insert(letter).second) has_new_ = true;
  }
}

void need_letters(std::string_view text) {
  const ImGuiIO& io = ImGui::GetIO();
  static_cast<Letters*>(io.UserData)->need(text, *io.FontDefault);
}

bool Letters::find_fonts() {
  if (!std::exchange(has_new_, false)) return false;
  const Owned<FcConfig> config(FcInitLoadConfigAndFonts(), FcConfigDestroy);
  const Owned<FcPattern> wish(FcNameParse(reinterpret_cast<const FcChar8*>("sans-serif:outline=true:color=false")),
                              FcPatternDestroy);
  FcConfigSubstitute(config.get(), wish.get(), FcMatchPattern);
  FcDefaultSubstitute(wish.get());
  FcResult result{};
  const Owned<FcFontSet> fonts(FcFontSort(config.get(), wish.get(), FcTrue, nullptr, &result), FcFontSetDestroy);
  if (!fonts) return false;

  sources_.clear();
  std::set<ImWchar> left = wanted_;
  for (const FcPattern* font : std::span(fonts->fonts, fonts->nfont)) {
    FcCharSet* has = nullptr;
    FcChar8* file = nullptr;
    Source source{};
    if (FcPatternGetCharSet(font, FC_CHARSET, 0, &has) != FcResultMatch ||
        FcPatternGetString(font, FC_FILE, 0, &file) != FcResultMatch)
      continue;
    std::erase_if(left, [&](ImWchar letter) {
      if (!FcCharSetHasChar(has, letter)) return false;
      source.ranges.insert(source.ranges.end(), 2, letter);
      return true;
    });
    if (source.ranges.empty()) continue;
    source.ranges.push_back(0);
    source.file = reinterpret_cast<const char*>(file);
    FcPatternGetInteger(font, FC_INDEX, 0, &source.face);
    // The upper half numbers the instances of a variable font.
    source.face &= 0xffff;
    sources_.push_back(std::move(source));
  }
  return !sources_.empty();
}

void Letters::merge_into(ImFontAtlas& atlas, float size) const {
  for (const Source& source : sources_) {
    std::size_t length = 0;
    auto* const bytes = static_cast<unsigned char*>(ImFileLoadToMemory(source.file.c_str(), "rb", &length));
    const int offset = bytes != nullptr ? stbtt_GetFontOffsetForIndex(bytes, source.face) : -1;
    stbtt_fontinfo face;
    // One font that cannot be read would fail the whole atlas.
    if (offset < 0 || stbtt_InitFont(&face, bytes, offset) == 0) {
      IM_FREE(bytes);
      continue;
    }
    ImFontConfig config;
    config.MergeMode = true;
    config.FontNo = source.face;
    config.OversampleH = 1;
    config.PixelSnapH = true;
    // A size is the height of a line, and fonts leave different room around their letters.
    const float line = stbtt_ScaleForMappingEmToPixels(&face, size / kLineHeight) / stbtt_ScaleForPixelHeight(&face, 1);
    atlas.AddFontFromMemoryTTF(bytes, static_cast<int>(length), line, &config, source.ranges.data());
  }
}

}  // namespace sori::stage
