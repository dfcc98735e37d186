#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sori/host_clock.hpp"
#include "stage/frame/scene.hpp"
#include "stage/frame/sound_system.hpp"
#include "stage/frame/ui.hpp"

namespace sori::stage {

inline constexpr Vec2 kDefaultSize{1280, 720};

/// The content that was built or installed with this program: ../share/sori/stage from it.
std::filesystem::path find_content();

struct StageOptions {
  /// Escape leads to the first.
  std::vector<SceneEntry> scenes;
  /// The stage keeps time by the clock of this config's back end.
  Config audio;
  /// It is handed the final mix.
  TapCallback listener;
  std::filesystem::path content = find_content();
  /// The folder for what is kept between runs. Empty keeps nothing.
  std::filesystem::path settings;
  /// Nobody is at the keys, so a game may play itself.
  bool unattended = false;
};

/// Runs one scene at a time, and gives it sound, pictures and input. A Window or a Simulation drives it.
class Stage {
 public:
  explicit Stage(StageOptions options);
  ~Stage();

  // For scenes

  Engine& audio() const { return sound_.engine(); }
  /// Unloads what SceneEntry::bank loaded, and loads it afresh.
  Result<> reload_bank() { return sound_.reload(); }
  /// The path of a file in the content folder, such as "rhythm/bank.json".
  std::string content(std::string_view name) const { return (options_.content / name).string(); }
  /// Loads a picture, which stays until the scene is left. Asking again reads it again only if the file has changed.
  Result<const Image*> image(const std::string& path);

  HostTime now() const { return clock_.now(); }
  HostClock& clock() const { return clock_; }
  /// The window's, in pixels.
  Vec2 size() const { return size_; }
  Vec2 pointer() const { return pointer_; }
  /// Whether the key at this place is held. One that a widget took is not.
  bool is_down(SDL_Scancode key) const { return held_.contains(key); }
  bool is_unattended() const { return options_.unattended; }
  /// Shows a line at the foot of the window for a few seconds.
  void tell(std::string message);

  /// A small text that is kept between runs. It is empty if there is none.
  std::string setting(std::string_view name) const;
  Result<> save_setting(std::string_view name, std::string_view text) const;
  std::string setting_path(std::string_view name) const { return (options_.settings / name).string(); }

  std::span<const SceneEntry> scenes() const { return options_.scenes; }
  /// The name of the scene before this one, if any.
  const std::string& came_from() const { return came_from_; }
  /// These happen once the call into the scene has returned, if Scene::may_leave agrees.
  void go_to(std::string name, Arguments arguments = {});
  void go_home() { go_to(options_.scenes.front().name); }
  void quit() { go_to(""); }
  /// Goes through with what Scene::may_leave last refused.
  void leave_anyway();
  /// Gives up on the scene, and goes home with this message. An unattended stage quits instead.
  void abandon(Error error);

  // For what drives it

  /// Enters the first scene to be shown. After a failure the stage cannot be used.
  Result<> start(const std::string& name, const Arguments& arguments = {});
  void handle(const Event& event);
  void update();
  /// The picture is valid until the next call of handle, update or render.
  const ImDrawData& render(Vec2 size);
  bool has_quit() const { return has_quit_; }
  /// Why it quit, if the player did not ask for that.
  const Result<>& outcome() const { return outcome_; }
  /// What is showing.
  Scene* scene() const { return scene_.get(); }
  const SceneEntry& entry() const { return *entry_; }

 private:
  struct Move {
    /// Empty means quitting.
    std::string name;
    Arguments arguments;
    bool agreed = false;
  };
  struct LoadedImage {
    std::filesystem::file_time_type written;
    const Image* image;
  };

  Result<> enter(const std::string& name, const Arguments& arguments);
  void leave();
  void make_move();
  void release_keys(HostTime time);
  void draw_overlay(const Canvas& canvas) const;

  StageOptions options_;
  HostClock& clock_;
  SoundSystem sound_;
  Ui ui_;
  std::vector<std::unique_ptr<Image>> images_;
  std::map<std::string, LoadedImage> image_files_;
  const SceneEntry* entry_ = nullptr;
  std::unique_ptr<Scene> scene_;
  std::string came_from_;
  std::optional<Move> wanted_;
  std::optional<Move> refused_;
  bool has_quit_ = false;
  Result<> outcome_;

  Vec2 size_ = kDefaultSize;
  Vec2 pointer_;
  std::map<SDL_Scancode, SDL_Keycode> held_;
  bool focused_ = true;
  bool shows_rate_ = false;
  HostTime drawn_at_;
  std::string message_;
  HostTime message_until_;
};

}  // namespace sori::stage
