#include "stage/frame/stage.hpp"

#include <SDL_filesystem.h>
#include <fmt/core.h>
#include <imgui.h>

#include <algorithm>
#include <fstream>
#include <sstream>
#include <utility>

#include "sori/backend.hpp"
#include "sori/save_file.hpp"

namespace sori::stage {

std::filesystem::path find_content() {
  const std::unique_ptr<char, void (*)(void*)> program_folder(SDL_GetBasePath(), SDL_free);
  return (std::filesystem::path(program_folder ? program_folder.get() : ".") / "../share/sori/stage")
      .lexically_normal();
}

Engine& Scene::audio() const { return stage_->audio(); }

Stage::Stage(StageOptions options)
    : options_(std::move(options)),
      clock_(options_.audio.backend ? options_.audio.backend->clock() : steady_host_clock()),
      sound_(options_.audio, options_.listener),
      drawn_at_(now()) {}

Stage::~Stage() {
  if (scene_) scene_->release();
}

Result<const Image*> Stage::image(const std::string& path) {
  std::error_code error;
  const auto written = std::filesystem::last_write_time(path, error);
  const auto known = image_files_.find(path);
  if (known != image_files_.end() && known->second.written == written) return known->second.image;
  return load_bitmap(path).map([&](Bitmap bitmap) {
    images_.push_back(std::make_unique<Image>(std::move(bitmap)));
    return (image_files_[path] = {written, images_.back().get()}).image;
  });
}

void Stage::tell(std::string message) {
  message_until_ = after(now(), Seconds(3 + 0.04 * static_cast<double>(std::min<std::size_t>(message.size(), 200))));
  message_ = std::move(message);
}

std::string Stage::setting(std::string_view name) const {
  std::ostringstream text;
  if (!options_.settings.empty()) text << std::ifstream(options_.settings / name, std::ios::binary).rdbuf();
  return text.str();
}

Result<> Stage::save_setting(std::string_view name, std::string_view text) const {
  if (options_.settings.empty()) return {};
  return save_file(setting_path(name), text);
}

void Stage::go_to(std::string name, Arguments arguments) { wanted_ = {std::move(name), std::move(arguments)}; }

void Stage::leave_anyway() {
  if (!refused_) return;
  wanted_ = std::exchange(refused_, {});
  wanted_->agreed = true;
}

void Stage::abandon(Error error) {
  const bool is_final = options_.unattended || entry_ == &options_.scenes.front();
  wanted_ = {.name = is_final ? "" : options_.scenes.front().name, .agreed = true};
  tell(error.message);
  if (is_final) outcome_ = fail(std::move(error));
}

Result<> Stage::start(const std::string& name, const Arguments& arguments) {
  return ui_.load_theme(options_.content / "fonts").and_then([&] { return enter(name, arguments); });
}

Result<> Stage::enter(const std::string& name, const Arguments& arguments) {
  const auto next = std::ranges::find(options_.scenes, name, &SceneEntry::name);
  if (next == options_.scenes.end()) return fail(fmt::format("there is no scene called \"{}\"", name));
  if (entry_ && (entry_->own_engine || next->own_engine)) {
    sound_.restart();
    audio().set_focused(focused_);
  }
  if (entry_) came_from_ = entry_->name;
  entry_ = &*next;
  std::unique_ptr<Scene> scene = entry_->make();
  scene->stage_ = this;
  return sound_.enter(entry_->bank.empty() ? "" : content(entry_->bank), name)
      .and_then([&] { return scene->init(arguments); })
      .map([&] { scene_ = std::move(scene); })
      .or_else([&](const Error&) { sound_.leave(); });
}

void Stage::leave() {
  scene_->release();
  scene_.reset();
  sound_.leave();
  ui_.reset();
  refused_.reset();
  image_files_.clear();
  images_.clear();
}

void Stage::make_move() {
  if (!wanted_ || has_quit_) return;
  const Move move = *std::exchange(wanted_, {});
  if (!move.agreed) {
    refused_ = move;
    if (!scene_->may_leave()) return;
  }
  has_quit_ = move.name.empty();
  if (has_quit_) return;
  leave();
  const Result<> entered = enter(move.name, move.arguments);
  if (entered) return;
  tell(entered.error().message);
  outcome_ = options_.unattended ? entered : enter(options_.scenes.front().name, {});
  has_quit_ = !outcome_;
}

// The window will not hear of it when these keys do come up.
void Stage::release_keys(HostTime time) {
  for (const auto& [scancode, key] : std::exchange(held_, {})) {
    scene_->handle({.type = Event::Type::kKeyUp, .time = time, .key = key, .scancode = scancode});
  }
}

void Stage::handle(const Event& event) {
  using enum Event::Type;
  if (has_quit_) return;
  if (event.type == kPointerMove || event.type == kButtonDown || event.type == kButtonUp) pointer_ = event.position;
  if (event.type == kFocusGained || event.type == kFocusLost) {
    focused_ = event.type == kFocusGained;
    audio().set_focused(focused_);
  }
  if (event.type == kKeyUp) held_.erase(event.scancode);
  if (event.pressed(SDLK_F3)) shows_rate_ = !shows_rate_;

  if (event.type == kQuit || (event.pressed(SDLK_q) && event.ctrl)) {
    quit();
  } else if (!ui_.take(event)) {
    if (event.type == kKeyDown) held_[event.scancode] = event.key;
    if (!scene_->handle(event) && event.pressed(SDLK_ESCAPE) && entry_ != &options_.scenes.front()) go_home();
  }
  if (event.type == kFocusLost) release_keys(event.time);
  make_move();
}

void Stage::update() {
  make_move();
  if (has_quit_) return;
  sound_.update();
  scene_->update();
}

const ImDrawData& Stage::render(Vec2 size) {
  size_ = size;
  const HostTime time = now();
  ui_.begin(size, time - std::exchange(drawn_at_, time));
  if (scene_) scene_->render(Canvas(*ImGui::GetBackgroundDrawList(), {0, 0, size.x, size.y}));
  draw_overlay(Canvas(*ImGui::GetForegroundDrawList(), {0, 0, size.x, size.y}));
  return ui_.end();
}

void Stage::draw_overlay(const Canvas& canvas) const {
  const auto label = [&](Vec2 centre, std::string_view text, const TextStyle& style) {
    const Rect box = Rect::around(centre, canvas.measure(text, style));
    canvas.fill(box.grown(10), palette::kControl.faded(0.95F), 8);
    canvas.text(box.corner(), text, style);
  };
  if (shows_rate_) label({size_.x - 46, 22}, fmt::format("{:.0f} FPS", ImGui::GetIO().Framerate), {.bold = true});
  if (now() < message_until_) {
    const TextStyle style{.wrap = size_.x - 120};
    label({size_.x / 2, size_.y - 60 - canvas.measure(message_, style).y / 2}, message_, style);
  }
}

}  // namespace sori::stage
