#pragma once

#include <imgui.h>

#include <filesystem>

#include "sori/result.hpp"
#include "stage/frame/colour.hpp"
#include "stage/frame/geometry.hpp"
#include "stage/frame/letters.hpp"

namespace sori::stage {

inline ImVec2 to_imgui(Vec2 point) { return {point.x, point.y}; }
inline ImVec4 to_imgui(Colour colour) { return {colour.red, colour.green, colour.blue, colour.alpha}; }
inline Vec2 from_imgui(ImVec2 point) { return {point.x, point.y}; }

/// Gives the current Dear ImGui context the stage's look, with the fonts in this folder.
Result<> apply_theme(const std::filesystem::path& fonts, const Letters& letters);

/// The font to draw text of this height with. For ImGui::PushFont, there are 14, 17 (the default), 24 and 36 pixels.
ImFont* font_for(float size, bool bold = false);

}  // namespace sori::stage
