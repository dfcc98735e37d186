#include <fmt/core.h>

#include <algorithm>

#include "stage/editors/animation_panel.hpp"
#include "stage/editors/editor_scene.hpp"
#include "stage/editors/editors.hpp"
#include "stage/editors/field_view.hpp"
#include "stage/editors/sounds_panel.hpp"
#include "stage/editors/unit_preview.hpp"
#include "stage/editors/widgets.hpp"
#include "stage/units/paths.hpp"

namespace sori::stage {
namespace {

class UnitEditor final : public EditorScene {
 public:
  void update() override { preview_->update(kStep); }

 private:
  Result<> begin(const Arguments& arguments) override;
  Document& document() override { return *document_; }
  void draw(const Canvas& canvas, Rect area) override;
  bool handle_own(const Event& event) override;

  UnitDesign& design() { return document_->content(); }
  Result<> check(const UnitDesign& unit);
  void refresh_preview();
  void draw_unit_fields();
  void draw_preview_controls();
  void draw_preview(const Canvas& canvas);
  void draw_sprite(const Canvas& canvas, const Unit& unit, Vec2 centre, float scale);

  std::optional<UnitDocument> document_;
  std::optional<UnitPreview> preview_;
  std::optional<AnimationPanel> animation_panel_;
  std::optional<SoundsPanel> sounds_panel_;
  FieldView view_;
  std::optional<Pattern> framed_;
  bool is_playing_ = true;
  bool follows_pattern_ = true;
};

Result<> UnitEditor::begin(const Arguments& arguments) {
  document_.emplace(stage().content(""), [this](const UnitDesign& unit) { return check(unit); });
  preview_.emplace(audio());
  return document_->open(arguments.file.empty() ? sample("drone.unit") : real_path(arguments.file)).map([this] {
    preview_->show(design(), {});
  });
}

Result<> UnitEditor::check(const UnitDesign& unit) {
  for (const auto& [path, animation] : unit.animations) {
    if (path.empty()) continue;
    if (const auto sheet = stage().image(animation.sheet); !sheet) return fail(sheet.error());
  }
  return UnitType::make(audio(), unit).map([](const auto&) {});
}

bool UnitEditor::handle_own(const Event& event) {
  if (event.pressed(SDLK_SPACE)) is_playing_ = !is_playing_;
  if (event.pressed(SDLK_f)) framed_.reset();
  return view_.handle(event);
}

void UnitEditor::draw(const Canvas& canvas, Rect area) {
  constexpr float kLeftWidth = 264;
  constexpr float kRightWidth = 400;
  if (!animation_panel_) {
    animation_panel_.emplace(stage(), *document_, flow());
    sounds_panel_.emplace(audio(), *document_, flow());
  }
  const float width = std::max(area.width - kRightWidth - kPanelGap, kLeftWidth);
  const float top_height = std::round(area.height * 0.58F);
  // In a narrow window the sounds need all of its width.
  const bool is_narrow = width < 680;

  begin_panel("##unit", {area.x, area.y, kLeftWidth, top_height});
  draw_unit_fields();
  ImGui::Separator();
  draw_preview_controls();
  ImGui::End();

  begin_panel("##animation", {area.x + width + kPanelGap, area.y, kRightWidth, is_narrow ? top_height : area.height});
  animation_panel_->draw(preview_->unit());
  ImGui::End();

  begin_panel("##sounds", {area.x, area.y + top_height + kPanelGap, is_narrow ? area.width : width,
                           area.height - top_height - kPanelGap});
  if (sounds_panel_->draw(animation_panel_->state())) preview_->stop();
  ImGui::End();

  refresh_preview();
  view_.set_area({area.x + kLeftWidth + kPanelGap, area.y, std::max(width - kLeftWidth - kPanelGap, 1.0F), top_height});
  draw_preview(canvas);
}

void UnitEditor::refresh_preview() {
  if (!is_playing_) return preview_->stop();
  // Waiting for a field to be finished spares the ears a restart at each key.
  if (ImGui::IsAnyItemActive()) return;
  preview_->show(design(), follows_pattern_ ? std::nullopt : std::optional(animation_panel_->state()));
}

void UnitEditor::draw_unit_fields() {
  heading("Unit");
  ImGui::PushItemWidth(-52);
  text_field("Name", design().name);
  choice_field("Kind", design().kind, kKindNames);
  number_field("Speed", design().speed, kMinSpeed, kMaxSpeed);
  if (ImGui::IsItemHovered()) ImGui::SetTooltip("Pixels a second");
  ImGui::PopItemWidth();

  if (button("Pattern...")) {
    flow().pick({.title = "Choose the unit's pattern",
                 .extensions = {".usp"},
                 .start = design().pattern.path.empty() ? document_->path() : design().pattern.path,
                 .use = [this](const std::string& path) { return document_->load_pattern(path); }});
  }
  ImGui::SameLine();
  file_label(design().pattern.path, "none");
  if (button("Remove##pattern", !design().pattern.path.empty())) design().pattern = {};
  ImGui::SameLine();
  ImGui::Checkbox("Repeat it", &design().loop);
}

void UnitEditor::draw_preview_controls() {
  heading("Preview");
  if (accent_button(is_playing_ ? "Stop" : "Play", 73)) is_playing_ = !is_playing_;
  ImGui::SameLine();
  ImGui::Checkbox("Follow the pattern", &follows_pattern_);
  if (ImGui::IsItemHovered()) ImGui::SetTooltip("Off, the unit repeats the state chosen under Animation");

  Unit* const unit = preview_->unit();
  if (button("Attack", unit != nullptr, 73)) unit->request(UnitState::kAttack);
  ImGui::SameLine();
  if (button("Hurt", unit != nullptr, 73)) unit->request(UnitState::kHurt);
  ImGui::SameLine();
  if (button("Die", unit != nullptr, 73)) unit->request(UnitState::kDie);
}

void UnitEditor::draw_sprite(const Canvas& canvas, const Unit& unit, Vec2 centre, float scale) {
  if (unit.gone()) return;
  const AnimationFrame* const frame = unit.frame();
  const Image* const sheet = frame == nullptr ? nullptr : stage().image(unit.animation().sheet).value_or(nullptr);
  if (sheet == nullptr || !fits_on(*frame, *sheet)) return canvas.disc(centre, 7, palette::kAmber);
  canvas.sprite(*sheet, centre, {.source = rect_of(*frame), .scale = {scale, scale}});
}

void UnitEditor::draw_preview(const Canvas& canvas) {
  const Pattern none;
  const Pattern& pattern = follows_pattern_ ? design().pattern.content : none;
  if (framed_ != pattern) view_.frame(framed_.emplace(pattern), {}, 80);
  const Canvas field = view_.draw_ground(canvas);
  view_.draw_path(field, pattern, design().loop, 0.35F);

  const Vec2 foot{14, field.size().y - 29};
  if (const Unit* const unit = preview_->unit()) {
    draw_sprite(field, *unit, view_.to_local(unit->place()), view_.zoom());
    field.text(foot, fmt::format("{}, frame {}", name_of(unit->state()), unit->frame_index() + 1), {.bold = true});
  } else if (is_playing_) {
    field.text({14, 14}, preview_->problem(), {.colour = palette::kRed, .wrap = field.size().x - 28});
  }
}

}  // namespace

SceneEntry unit_editor_entry() {
  return {.name = "unit",
          .title = "Unit editor",
          .summary = "Give a sprite its animations, its path and its sounds, with a live preview.",
          .make = make_scene<UnitEditor>,
          .file = "FILE.unit",
          .own_engine = true};
}

}  // namespace sori::stage
