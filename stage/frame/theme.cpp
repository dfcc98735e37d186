#include "stage/frame/theme.hpp"

#include <algorithm>
#include <array>

namespace sori::stage {
namespace {

constexpr std::array kFontSizes{14.0F, 17.0F, 24.0F, 36.0F, 72.0F};
constexpr float kDefaultFontSize = 17;
// Latin, Greek, Cyrillic, punctuation and the minus sign. Headlines make do with less, which keeps the atlas small.
constexpr std::array<ImWchar, 11> kTextLetters{0x20,   0x17f,  0x384,  0x45f,  0x2010, 0x2026,
                                               0x2212, 0x2212, 0x221e, 0x221e, 0};
constexpr std::array<ImWchar, 7> kHeadlineLetters{0x20, 0x7e, 0xb7, 0xb7, 0xd7, 0xd7, 0};

void set_colours(ImGuiStyle& style) {
  using namespace palette;
  const auto set = [&](std::initializer_list<ImGuiCol> parts, Colour colour) {
    for (const ImGuiCol part : parts) style.Colors[part] = to_imgui(colour);
  };
  set({ImGuiCol_Text}, kText);
  set({ImGuiCol_TextDisabled}, kDimText);
  set({ImGuiCol_WindowBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgCollapsed, ImGuiCol_TabUnfocused}, kPanel);
  set({ImGuiCol_PopupBg, ImGuiCol_MenuBarBg, ImGuiCol_TableHeaderBg, ImGuiCol_Tab}, blend(kPanel, kControl, 0.45F));
  set({ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_TableBorderStrong, ImGuiCol_ScrollbarGrab, ImGuiCol_ResizeGrip,
       ImGuiCol_FrameBgHovered, ImGuiCol_Button},
      kLine);
  set({ImGuiCol_FrameBg, ImGuiCol_TitleBgActive, ImGuiCol_TableBorderLight}, kControl);
  set({ImGuiCol_Header, ImGuiCol_TabActive, ImGuiCol_TabUnfocusedActive, ImGuiCol_FrameBgActive},
      blend(kControl, kAccent, 0.2F));
  set({ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_TabHovered, ImGuiCol_ScrollbarGrabHovered,
       ImGuiCol_SeparatorHovered, ImGuiCol_ResizeGripHovered},
      blend(kControl, kAccent, 0.33F));
  set({ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_ScrollbarGrabActive, ImGuiCol_SeparatorActive,
       ImGuiCol_ResizeGripActive, ImGuiCol_SliderGrab},
      blend(kControl, kAccent, 0.55F));
  set({ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive, ImGuiCol_PlotLines, ImGuiCol_PlotHistogram,
       ImGuiCol_NavHighlight},
      kAccent);
  set({ImGuiCol_TextSelectedBg}, kAccent.faded(0.35F));
  set({ImGuiCol_ScrollbarBg}, kPanel.faded(0));
  set({ImGuiCol_TableRowBgAlt}, kText.faded(0.025F));
  set({ImGuiCol_ModalWindowDimBg}, kBackground.faded(0.7F));
}

}  // namespace

Result<> apply_theme(const std::filesystem::path& fonts, const Letters& letters) {
  const std::array paths{(fonts / "Roboto-Regular.ttf").string(), (fonts / "Roboto-Medium.ttf").string()};
  for (const std::string& path : paths) {
    std::error_code error;
    if (!std::filesystem::is_regular_file(path, error)) return fail(path + ": the stage's font is missing");
  }
  ImGuiIO& io = ImGui::GetIO();
  io.Fonts->Clear();
  for (const std::string& path : paths) {
    for (const float size : kFontSizes) {
      ImFontConfig config;
      config.OversampleH = size <= 24 ? 2 : 1;
      config.RasterizerMultiply = size <= kDefaultFontSize ? 1.15F : 1;
      io.Fonts->AddFontFromFileTTF(path.c_str(), size, &config,
                                   size <= 24 ? kTextLetters.data() : kHeadlineLetters.data());
      if (size <= kDefaultFontSize) letters.merge_into(*io.Fonts, size);
    }
  }
  io.FontDefault = font_for(kDefaultFontSize);

  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowPadding = {14, 12};
  style.FramePadding = {9, 5};
  style.ItemSpacing = {8, 7};
  style.ItemInnerSpacing = {7, 5};
  style.CellPadding = {6, 3};
  style.ScrollbarSize = 12;
  style.WindowRounding = style.ChildRounding = style.PopupRounding = 8;
  style.FrameRounding = style.TabRounding = 5;
  style.GrabRounding = 4;
  style.WindowBorderSize = 0;
  set_colours(style);
  return {};
}

ImFont* font_for(float size, bool bold) {
  // Scaling down looks better than scaling up.
  const auto fitting = std::lower_bound(kFontSizes.begin(), kFontSizes.end() - 1, size - 0.5F) - kFontSizes.begin();
  return ImGui::GetIO().Fonts->Fonts[static_cast<int>(fitting + (bold ? kFontSizes.size() : 0))];
}

}  // namespace sori::stage
