#include "stage/editors/animation_panel.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "stage/editors/widgets.hpp"

namespace sori::stage {

bool fits_on(const AnimationFrame& frame, const Image& sheet) {
  const Bitmap& pixels = sheet.premultiplied();
  return frame.x + frame.width <= pixels.width && frame.y + frame.height <= pixels.height;
}

void AnimationPanel::draw(const Unit* playing) {
  draw_states();
  ImGui::PushID(static_cast<int>(state_));
  draw_files();
  if (linked().content.frames.empty()) {
    wrapped_text(state_ == UnitState::kIdle ? "Load an animation, or start one from a sprite sheet."
                                            : "With no animation of its own, this state shows that of idle.",
                 palette::kDimText);
    return ImGui::PopID();
  }

  const Result<const Image*> sheet = stage_.image(linked().content.sheet);
  const int playing_frame = playing != nullptr && playing->state() == state_ ? playing->frame_index() : -1;
  Animation animation = linked().content;
  selected_ = std::min(selected_, static_cast<int>(animation.frames.size()) - 1);
  if (sheet) {
    draw_sheet(**sheet, animation, playing_frame);
    const auto off =
        std::ranges::find_if(animation.frames, [&](const auto& frame) { return !fits_on(frame, **sheet); });
    if (off != animation.frames.end()) {
      wrapped_text(fmt::format("Frame {} runs off the sheet, which is {} by {}.", off - animation.frames.begin() + 1,
                               (*sheet)->size().x, (*sheet)->size().y),
                   palette::kAmber);
    }
  } else {
    wrapped_text(sheet.error().message, palette::kRed);
  }

  const bool adds = button("Add frame");
  ImGui::SameLine();
  const bool removes = button("Delete frame", animation.frames.size() > 1);
  if (state_ <= UnitState::kWalk) {
    ImGui::SameLine();
    ImGui::Checkbox("Loop", &animation.loop);
  }
  draw_frames(animation, playing_frame);
  document_.set_animation(state_, animation);

  const Vec2 size = sheet ? (*sheet)->size() : Vec2();
  if (adds) document_.add_frame_after(state_, selected_++, static_cast<int>(size.x), static_cast<int>(size.y));
  if (removes) document_.remove_frame(state_, selected_);
  ImGui::PopID();
}

void AnimationPanel::draw_states() {
  heading("Animation");
  const float width = (ImGui::GetContentRegionAvail().x + 4) / kStates.size() - 4;
  for (const UnitState state : kStates) {
    if (state != kStates.front()) ImGui::SameLine(0, 4);
    const std::string label = fmt::format("{}##state", name_of(state));
    if (state == state_ ? accent_button(label.c_str(), width) : button(label.c_str(), true, width)) state_ = state;
  }
}

void AnimationPanel::draw_files() {
  const bool exists = !linked().content.frames.empty();
  const std::string title = fmt::format("the {} animation", name_of(state_));
  if (button("Load .ani")) {
    flow_.pick({.title = "Load " + title,
                .extensions = {".ani"},
                .start = linked().path.empty() ? document_.path() : linked().path,
                .use = [this](const std::string& path) { return document_.load_animation(state_, path); }});
  }
  ImGui::SameLine();
  if (button("Save .ani", exists)) {
    flow_.pick({.title = "Save " + title,
                .extensions = {".ani"},
                .start = flow_.suggestion(linked().path, ".ani"),
                .use = [this](const std::string& path) { return document_.save_animation(state_, path); },
                .would_replace =
                    [this](const std::string& path) {
                      return document_.would_replace(state_, path) ? std::vector{path} : std::vector<std::string>();
                    }});
  }
  ImGui::SameLine();
  if (button("Sheet...")) pick_sheet();
  ImGui::SameLine();
  if (button("Remove##animation", exists)) document_.remove_animation(state_);
  if (linked().content.frames.empty()) return;

  file_label(linked().path, "no file yet");
  ImGui::SameLine();
  plain_text(document_.animation_unsaved(state_) ? "(changed) on" : "on", palette::kDimText);
  ImGui::SameLine();
  file_label(linked().content.sheet, "");
}

void AnimationPanel::pick_sheet() {
  const auto use = [this](const std::string& path) {
    return stage_.image(path).map([&](const Image* sheet) {
      Animation animation = linked().content;
      animation.sheet = path;
      // Most sheets are a strip of squares.
      const int side = static_cast<int>(std::min(sheet->size().x, sheet->size().y));
      if (animation.frames.empty()) animation.frames.push_back({.width = side, .height = side});
      document_.set_animation(state_, animation);
    });
  };
  flow_.pick({.title = "Choose a sprite sheet",
              .extensions = {".png", ".jpg", ".jpeg", ".bmp", ".gif", ".tga"},
              .start = linked().content.sheet.empty() ? document_.path() : linked().content.sheet,
              .use = use});
}

void AnimationPanel::draw_sheet(const Image& sheet, Animation& animation, int playing_frame) const {
  const Vec2 corner = from_imgui(ImGui::GetCursorScreenPos());
  const Rect area{corner.x, corner.y, std::max(ImGui::GetContentRegionAvail().x, 1.0F), 200};
  const bool clicked = ImGui::InvisibleButton("##sheet", to_imgui(area.size()));
  if (ImGui::IsItemHovered()) ImGui::SetTooltip("A click moves the selected frame to that cell");

  const Canvas box(*ImGui::GetWindowDrawList(), area);
  box.fill(box.bounds(), palette::kBackground, 6);
  const Canvas pixels = box.fitted(sheet.size(), box.bounds().grown(-6));
  pixels.sprite(sheet, sheet.size() / 2);
  const auto mark = [&](int index, Colour colour, float width) {
    const Rect frame = rect_of(animation.frames[index]);
    const Vec2 from = pixels.to_window(frame.corner()) - corner;
    const Vec2 size = pixels.to_window(frame.corner() + frame.size()) - corner - from;
    box.outline({from.x, from.y, size.x, size.y}, colour, width);
  };
  const auto count = static_cast<int>(animation.frames.size());
  for (int i = 0; i < count; ++i) mark(i, palette::kDimText.faded(0.6F), 1);
  if (playing_frame >= 0 && playing_frame < count) mark(playing_frame, palette::kAmber, 1.5F);
  mark(selected_, palette::kAccent, 2);

  const Vec2 at = pixels.from_window(from_imgui(ImGui::GetMousePos()));
  if (!clicked || !pixels.bounds().contains(at)) return;
  AnimationFrame& frame = animation.frames[selected_];
  frame.x = static_cast<int>(at.x) / frame.width * frame.width;
  frame.y = static_cast<int>(at.y) / frame.height * frame.height;
}

void AnimationPanel::draw_frames(Animation& animation, int playing_frame) {
  if (!begin_list("frames", {{"#", 26}, {"x"}, {"y"}, {"Width"}, {"Height"}, {"Seconds", 62}})) return;
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(animation.frames.size()));
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      AnimationFrame& frame = animation.frames[i];
      ImGui::PushID(i);
      ImGui::TableNextRow();
      if (i == selected_) ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg1, palette::kAccent.faded(0.2F).packed());
      ImGui::TableNextColumn();
      ImGui::AlignTextToFramePadding();
      if (ImGui::Selectable("##frame")) selected_ = i;
      ImGui::SameLine(0, 0);
      plain_text(std::to_string(i + 1), i == playing_frame ? palette::kAmber : palette::kText);
      const auto cell = [&](const char* label, auto& value, auto low, auto high) {
        next_field();
        number_field(label, value, low, high);
        if (ImGui::IsItemActivated()) selected_ = i;
      };
      cell("##x", frame.x, 0, kMaxSheetPixels);
      cell("##y", frame.y, 0, kMaxSheetPixels);
      cell("##width", frame.width, 1, kMaxSheetPixels);
      cell("##height", frame.height, 1, kMaxSheetPixels);
      cell("##seconds", frame.seconds, kMinFrameSeconds, kMaxFrameSeconds);
      ImGui::PopID();
    }
  }
  ImGui::EndTable();
}

}  // namespace sori::stage
