#include "stage/mixer/mixer_scene.hpp"

#include <cmath>

#include "sori/bank.hpp"
#include "sori/engine.hpp"
#include "sori/inspector.hpp"
#include "sori/mixer_panel.hpp"
#include "stage/frame/stage.hpp"
#include "stage/frame/theme.hpp"

namespace sori::stage {
namespace {

// From the working folder, if that is shorter.
std::string shorten(const std::string& path) {
  std::error_code error;
  const std::string relative = std::filesystem::proximate(path, error).string();
  return !error && relative.size() < path.size() ? relative : path;
}

class MixerScene final : public Scene {
 public:
  Result<> init(const Arguments& arguments) override {
    is_showcase_ = arguments.file.empty();
    path_ = is_showcase_ ? shorten(stage().content("mixer/bank.json")) : arguments.file;
    if (const Result<Bank> bank = load_bank(audio(), path_, {.watch = true}); !bank) return fail(bank.error());
    // A designer's editor has the focus while they listen.
    audio().set_focused(true);
    panel_.emplace(audio());
    need_letters_of_names();
    if (!is_showcase_) return {};
    audio().set_parameter("rain", 0.4);
    audio().set_parameter("rpm", 900);
    audio().set_switch("surface", "gravel");
    audio().play("rain");
    return audio().enter_scene("outdoors");
  }

  bool handle(const Event& event) override {
    if (event.type == Event::Type::kFocusLost) audio().set_focused(true);
    return false;
  }

  void update() override {
    bool reloaded = false;
    while (const std::optional<Notification> notification = audio().poll()) {
      panel_->notice(*notification);
      need_letters(notification->text);
      reloaded = reloaded || notification->kind == Notification::Kind::kReloaded;
    }
    if (reloaded) need_letters_of_names();
    if (is_showcase_ && stage().is_unattended()) play_by_itself();
  }

  void render(const Canvas& canvas) override {
    constexpr float kHeader = 52;
    canvas.text({16, 10}, "Mixer", {.size = 36, .bold = true});
    canvas.text({116, 12}, path_, {.size = 14});
    canvas.text({116, 29}, "Edit this bank or its audio, and save: you hear it at once.",
                {.size = 14, .colour = palette::kDimText});
    ImGui::SetNextWindowPos({0, kHeader});
    ImGui::SetNextWindowSize({canvas.size().x, canvas.size().y - kHeader});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {10, 8});
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {7, 3});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {7, 6});
    ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {4, 3});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    if (ImGui::Begin("Mixer", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove)) panel_->draw();
    ImGui::End();
    ImGui::PopStyleVar(5);
  }

 private:
  // For every name that the panel may draw.
  void need_letters_of_names() {
    const Inspector inspector(audio());
    std::string names;
    for (const Sound sound : inspector.sounds()) names += inspector.status(sound).value_or(SoundStatus{}).id;
    for (const BusStatus& bus : inspector.buses()) {
      names += bus.name;
      for (const EffectId effect : audio().effects(bus.bus)) names += audio().info(effect).value_or(EffectInfo{}).name;
    }
    for (const TagStatus& tag : inspector.tags()) names += tag.name;
    for (const ParameterStatus& parameter : inspector.parameters()) names += parameter.name;
    for (const SwitchStatus& status : inspector.switches()) {
      names += status.name;
      for (const std::string& value : status.cases) names += value;
    }
    for (const SnapshotStatus& snapshot : inspector.snapshots()) names += snapshot.name;
    for (const SceneStatus& scene : inspector.scenes()) names += scene.name;
    for (const std::string& playlist : inspector.playlists()) names += playlist;
    need_letters(names);
  }

  // Does what a game might, including plays that cannot be heard.
  void play_by_itself() {
    const int tick = ticks_++;
    if (tick == 0) audio().play("motor", {.position = Vec3{2, 0, -2}});
    if (tick == 0) audio().play("beacon", {.position = Vec3{0, 0, -80}});
    audio().set_parameter("rpm", 3400 - 2500 * std::cos(tick * 0.01), kStep);
    audio().set_parameter("danger", 0.5 - 0.5 * std::cos(tick * 0.008), kStep);
    if (tick % 26 == 0) audio().play("step");
    if (tick % 100 == 40) audio().play("blast");
    if (tick % 100 == 50 || tick % 100 == 53) audio().play("coin");
    for (int shot = 0; shot < 3 && tick % 45 == 20; ++shot) audio().play("laser");
    if (tick % 600 == 150) audio().play("radio");
  }

  std::string path_;
  bool is_showcase_ = false;
  int ticks_ = 0;
  std::optional<MixerPanel> panel_;
};

}  // namespace

SceneEntry mixer_entry() {
  return {.name = "mixer",
          .title = "Mixer",
          .summary = "Audition any bank as you edit it, and see every voice and why a sound was not heard.",
          .make = make_scene<MixerScene>,
          .file = "BANK",
          .own_engine = true};
}

}  // namespace sori::stage
