#include "stage/editors/pattern_editor.hpp"

#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "stage/editors/editors.hpp"
#include "stage/units/paths.hpp"

namespace sori::stage {

SceneEntry pattern_editor_entry() {
  return {.name = "pattern",
          .title = "Pattern editor",
          .summary = "Lay out a path of waypoints, and hear a sound travel along it in 3D.",
          .make = make_scene<PatternEditor>,
          .file = "FILE.usp",
          .own_engine = true};
}

Result<> PatternEditor::begin(const Arguments& arguments) {
  speed_ = static_cast<float>(arguments.speed.value_or(kDefaultSpeed));
  preview_.emplace(audio());
  return document_.open(arguments.file.empty() ? sample("patrol.usp") : real_path(arguments.file))
      .and_then([&] { return preview_->choose_sound(arguments.sound.empty() ? sample("hum.wav") : arguments.sound); })
      .map([&] {
        if (stage().is_unattended() || !arguments.sound.empty()) toggle_play();
      });
}

void PatternEditor::update() {
  if (preview_->is_playing()) preview_->update(route(), kStep);
}

void PatternEditor::toggle_play() { preview_->is_playing() ? preview_->stop() : preview_->play(route()); }

void PatternEditor::fit_view() { view_.frame(document_.content(), kDefaultSize, 24); }

bool PatternEditor::handle_own(const Event& event) {
  using enum Event::Type;
  if (!drag_ && view_.handle(event)) return true;
  if (event.type == kKeyDown) return drag_ || handle_key(event);
  if (event.clicked() && view_.area().contains(event.position)) {
    grab(event.position);
  }
  if (event.type == kPointerMove && drag_) drag_to(event.position);
  if (event.type == kButtonUp || event.type == kFocusLost) drag_.reset();
  return false;
}

bool PatternEditor::handle_key(const Event& event) {
  const auto axis = [&](SDL_Keycode less, SDL_Keycode more) {
    return event.key == more ? 1.0F : event.key == less ? -1.0F : 0.0F;
  };
  const Vec2 nudge = Vec2{axis(SDLK_LEFT, SDLK_RIGHT), axis(SDLK_UP, SDLK_DOWN)} * (event.shift ? 10 : 1);
  if (event.pressed(SDLK_SPACE)) {
    toggle_play();
  } else if (event.pressed(SDLK_DELETE) || event.pressed(SDLK_BACKSPACE)) {
    document_.remove_selected();
  } else if (event.pressed(SDLK_f)) {
    fit_view();
  } else if (nudge != Vec2() && document_.selected()) {
    document_.move_selected(document_.waypoints()[*document_.selected()].place + nudge);
  } else {
    return false;
  }
  return true;
}

void PatternEditor::grab(Vec2 point) {
  if (const auto hit = view_.waypoint_at(document_.content(), point, document_.selected().value_or(0))) {
    document_.select(*hit);
  } else if (const Result<> added = document_.add(view_.from_window(point)); !added) {
    return flow().report(added);
  }
  drag_ = Drag{point, document_.waypoints()[*document_.selected()].place};
}

void PatternEditor::drag_to(Vec2 point) {
  // A click that only selects must not move the waypoint, even if the hand shakes.
  drag_->has_moved |= length(point - drag_->grabbed_at) > 3;
  if (!drag_->has_moved) return;
  document_.move_selected(drag_->started_at + view_.from_window(point) - view_.from_window(drag_->grabbed_at));
}

void PatternEditor::draw(const Canvas& canvas, Rect area) {
  constexpr float kPanelWidth = 376;
  view_.set_area({area.x, area.y, std::max(area.width - kPanelWidth - kPanelGap, 1.0F), area.height});
  if (std::exchange(fitted_edition_, document_.edition()) != document_.edition()) fit_view();

  begin_panel("##pattern", {area.x + area.width - kPanelWidth, area.y, kPanelWidth, area.height});
  draw_playing();
  ImGui::Separator();
  draw_waypoints();
  ImGui::End();
  draw_field(canvas);
}

void PatternEditor::draw_playing() {
  if (accent_button(preview_->is_playing() ? "Stop" : "Play", 92)) toggle_play();
  ImGui::SameLine();
  const double length = route().length().count();
  const double time = preview_->time().count();
  plain_text(
      fmt::format("{:.1f} of {:.1f} s", loop_ && length > 0 ? std::fmod(time, length) : std::min(time, length), length),
      palette::kDimText);

  if (button("Sound...", true, 92)) {
    flow().pick({.title = "Choose the unit's sound",
                 .extensions = kAudioExtensions,
                 .start = real_path(preview_->sound_path()),
                 .use = [this](const std::string& path) { return preview_->choose_sound(path); }});
  }
  ImGui::SameLine();
  file_label(preview_->sound_path(), "");
  panel_.speed_field("Speed", speed_);
  ImGui::SameLine(190);
  ImGui::Checkbox("Repeat", &loop_);
  panel_.draw_speed_unit();
}

void PatternEditor::draw_waypoints() {
  const auto selected = document_.selected();
  ImGui::AlignTextToFramePadding();
  heading(selected ? fmt::format("Waypoint {} of {}", *selected + 1, document_.waypoints().size()) : "No waypoints");
  ImGui::SameLine(190);
  if (button("Add", true, 70))
    flow().report(document_.add(selected ? document_.waypoints()[*selected].place : Place()));
  ImGui::SameLine();
  if (button("Delete", selected.has_value(), 70)) document_.remove_selected();
  if (!document_.selected()) return wrapped_text("Click in the field to place the first.", palette::kDimText);
  panel_.draw_selected(document_, route(), speed_);
  panel_.draw_list(document_, route());
}

void PatternEditor::draw_field(const Canvas& canvas) {
  const Canvas field = view_.draw_ground(canvas);
  view_.draw_path(field, document_.content(), loop_, 0.8F);
  view_.draw_waypoints(field, document_.content(), document_.selected());
  if (preview_->is_playing()) {
    const Vec2 unit = view_.to_local(route().at(preview_->time()).place);
    for (const double lead : {0.0, 0.5}) {
      const auto age = static_cast<float>(std::fmod(preview_->time().count() + lead, 1));
      field.ring(unit, 8 + 26 * age, palette::kAmber.faded(0.6F * (1 - age)), 1.5F);
    }
    field.disc(unit, 7, palette::kAmber);
  }

  const TextStyle hint{.size = 14, .colour = palette::kDimText, .align = Align::kRight};
  const Vec2 corner = field.size() - Vec2{14, 27};
  const char* const help =
      "Click adds after the selected waypoint  ·  drag moves  ·  wheel zooms  ·  right button pans  ·  F fits";
  if (field.measure(help, hint).x < corner.x - 160) field.text(corner, help, hint);
  if (view_.area().contains(stage().pointer())) {
    const Place pointer = view_.from_window(stage().pointer());
    field.text({14, corner.y - 2}, fmt::format("x {}   y {}", short_number(pointer.x), short_number(pointer.y)),
               {.bold = true});
  }
}

}  // namespace sori::stage
