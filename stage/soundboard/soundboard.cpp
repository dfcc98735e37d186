#include "stage/soundboard/soundboard.hpp"

#include "stage/frame/stage.hpp"
#include "stage/soundboard/board.hpp"
#include "stage/soundboard/board_view.hpp"
#include "stage/soundboard/device_picker.hpp"

namespace sori::stage {
namespace {

constexpr float kVolumeStep = 0.05F;
// In updates: a held key waits a quarter of a second, and then fires twelve times a second.
constexpr int kRepeatAfter = 15;
constexpr int kRepeatEvery = 5;

// By place, since on some keyboards the digits need Shift. -1 for any other key.
int effect_of(SDL_Scancode key) {
  if (key >= SDL_SCANCODE_1 && key <= SDL_SCANCODE_9) return key - SDL_SCANCODE_1;
  return key >= SDL_SCANCODE_KP_1 && key <= SDL_SCANCODE_KP_9 ? key - SDL_SCANCODE_KP_1 : -1;
}

class Soundboard final : public Scene {
 public:
  // The frame has loaded the bank and entered its scene, which starts the music.
  Result<> init(const Arguments& /*arguments*/) override {
    board_.emplace(audio());
    view_.emplace(audio(), *board_);
    return {};
  }

  bool handle(const Event& event) override {
    using enum Event::Type;
    const int effect = effect_of(event.scancode);
    if (event.type == kKeyDown && effect >= 0 && !event.repeat) press(effect);
    if (event.type == kKeyUp && effect >= 0) held_for_[effect].reset();
    if (event.type == kKeyDown) obey(event.key, event.repeat);

    if (event.clicked()) grab(view_->part_at(event.position));
    if (event.type == kButtonUp || event.type == kFocusLost) let_go();
    if (event.type == kButtonDown || event.type == kPointerMove) drag(event.position);
    return false;
  }

  void update() override {
    for (int effect = 0; effect < std::ssize(held_for_); ++effect) {
      std::optional<int>& held = held_for_[effect];
      if (held && ++*held >= kRepeatAfter && *held % kRepeatEvery == 0) board_->play_effect(effect);
    }
    if (stage().is_unattended()) play_by_itself();
    view_->update();
  }

  void render(const Canvas& canvas) override {
    view_->draw(canvas);
    draw_device_picker(audio().devices(), view_->picker_area());
  }

 private:
  // At once, and not at the next update, so that the sound is as prompt as can be.
  void press(int effect) {
    board_->play_effect(effect);
    held_for_[effect] = 0;
  }

  void obey(SDL_Keycode key, bool repeat) {
    const auto nudge = [&](Bus bus, float step) { board_->set_slider(bus, board_->slider(bus) + step); };
    if (key == SDLK_q) nudge(board_->music, kVolumeStep);
    if (key == SDLK_w) nudge(board_->music, -kVolumeStep);
    if (key == SDLK_e) nudge(board_->effects, kVolumeStep);
    if (key == SDLK_r) nudge(board_->effects, -kVolumeStep);
    if (repeat) return;
    if (key == SDLK_m) board_->toggle_mute();
    if (key == SDLK_p) board_->toggle_pause();
    if (key == SDLK_t) board_->next_track();
    if (key == SDLK_c) reload();
  }

  void reload() {
    if (const Result<> reloaded = stage().reload_bank(); !reloaded) return stage().abandon(reloaded.error());
    board_->restart();
    stage().tell("Everything was unloaded and loaded again.");
  }

  void grab(BoardPart part) {
    grabbed_ = part;
    if (part.kind == BoardPart::Kind::kPad) press(part.effect);
    if (part.kind == BoardPart::Kind::kKey) obey(part.key, false);
  }

  void drag(Vec2 pointer) {
    const float share = view_->share_along(grabbed_, pointer);
    if (grabbed_.kind == BoardPart::Kind::kSeekBar) board_->seek(share);
    if (grabbed_.kind == BoardPart::Kind::kMusicBar) board_->set_slider(board_->music, share);
    if (grabbed_.kind == BoardPart::Kind::kEffectsBar) board_->set_slider(board_->effects, share);
  }

  void let_go() {
    if (grabbed_.kind == BoardPart::Kind::kPad) held_for_[grabbed_.effect].reset();
    grabbed_ = {};
  }

  // Goes through the effects, and holds the bell.
  void play_by_itself() {
    const int effect = ticks_ / 30 % 9;
    if (ticks_++ % (effect == 6 ? kRepeatEvery : 30) == 0) board_->play_effect(effect);
  }

  std::optional<Board> board_;
  std::optional<BoardView> view_;
  /// For each effect whose key is down, the updates since it went down.
  std::array<std::optional<int>, kBoardEffects.size()> held_for_;
  BoardPart grabbed_;
  int ticks_ = 0;
};

}  // namespace

SceneEntry soundboard_entry() {
  return {.name = "soundboard",
          .title = "Soundboard",
          .summary = "Play effects and music from the keys, with volumes, a seek bar and a spectrum.",
          .make = make_scene<Soundboard>,
          .bank = "soundboard/bank.json"};
}

}  // namespace sori::stage
