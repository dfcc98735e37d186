#include "stage/shooter/shooter.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "sori/song_clock.hpp"
#include "stage/frame/stage.hpp"
#include "stage/shooter/pilot.hpp"

namespace sori::stage {

using namespace shooter;

Result<> Shooter::init(const Arguments& arguments) {
  file_ = arguments.file;
  const std::string best = stage().setting("shooter-best");
  std::from_chars(best.data(), best.data() + best.size(), best_);
  hud_.emplace(audio());
  return start();
}

Result<> Shooter::start() {
  const std::string folder = stage().content("shooter");
  Result<Campaign> campaign = file_.empty() ? load_campaign(audio(), folder) : load_practice(audio(), folder, file_);
  if (!campaign) return fail(campaign.error());
  Result<Soundtrack> soundtrack = Soundtrack::make(audio(), *campaign);
  if (!soundtrack) return fail(soundtrack.error());
  Result<ArenaView> view = ArenaView::make(stage(), *campaign);
  if (!view) return fail(view.error());

  soundtrack_ = std::move(*soundtrack);
  view_ = std::move(*view);
  game_ = std::make_unique<Game>(std::move(*campaign), ++games_);
  updates_over_ = 0;
  fault_.clear();
  return {};
}

void Shooter::restart() {
  keep_best();
  if (const Result<> started = start(); !started) return stage().tell(started.error().message);
  set_paused(false);
}

void Shooter::keep_best() {
  if (best_ == 0 || game_->score() != best_) return;
  const Result<> saved = stage().save_setting("shooter-best", std::to_string(best_));
  if (!saved) stage().tell(saved.error().message);
}

void Shooter::set_paused(bool paused) {
  if (std::exchange(paused_, paused) != paused) soundtrack_->set_paused(paused);
}

// Every letter goes by its place, so that no layout puts two commands on one key.
bool Shooter::handle(const Event& event) {
  const bool is_running = !paused_ && !game_->is_over() && fault_.empty();
  if (event.pressed(SDL_SCANCODE_R) || (event.pressed(SDLK_RETURN) && game_->is_over())) {
    restart();
  } else if (paused_ && event.pressed(SDL_SCANCODE_P)) {
    set_paused(false);
  } else if (is_running &&
             (event.pressed(SDL_SCANCODE_P) || event.pressed(SDLK_ESCAPE) || event.type == Event::Type::kFocusLost)) {
    set_paused(true);
  } else if (is_running && event.pressed(SDL_SCANCODE_X)) {
    bomb_pressed_ = true;
  } else {
    return false;
  }
  return true;
}

Controls Shooter::read_keys() {
  const auto held = [&](SDL_Scancode one, SDL_Scancode other) {
    return stage().is_down(one) || stage().is_down(other);
  };
  const int across = held(SDL_SCANCODE_RIGHT, SDL_SCANCODE_D) - held(SDL_SCANCODE_LEFT, SDL_SCANCODE_A);
  const int down = held(SDL_SCANCODE_DOWN, SDL_SCANCODE_S) - held(SDL_SCANCODE_UP, SDL_SCANCODE_W);
  return {.move = {static_cast<float>(across), static_cast<float>(down)},
          .focus = held(SDL_SCANCODE_LSHIFT, SDL_SCANCODE_RSHIFT),
          .shoot = held(SDL_SCANCODE_Z, SDL_SCANCODE_SPACE),
          .bomb = std::exchange(bomb_pressed_, false)};
}

void Shooter::update() {
  hud_->follow(soundtrack_->plays());
  if (paused_) return;
  game_->update(stage().is_unattended() ? pilot(*game_) : read_keys());
  soundtrack_->follow(*game_);
  view_->follow(*game_);

  if (file_.empty()) best_ = std::max(best_, game_->score());
  if (const std::optional<Error> fault = game_->take_fault()) {
    fault_ = fault->message;
    if (stage().is_unattended()) stage().abandon(*fault);
  }
  if (game_->is_over() && ++updates_over_ == 3 * kUpdateRate && stage().is_unattended()) restart();
}

void Shooter::render(const Canvas& canvas) {
  const Canvas screen = canvas.fitted({kArena.x + kHudSize.x, kArena.y});
  const Canvas arena = screen.part({0, 0, kArena.x, kArena.y});
  const double beat = audio().song_clock().beat();
  view_->draw(arena, *game_, static_cast<float>(std::pow(std::ceil(beat) - beat, 3)));
  if (!fault_.empty()) {
    draw_notice(arena, "Mend it, and press " + key_name(SDL_SCANCODE_R), fault_);
  } else if (paused_) {
    draw_notice(arena, "Paused", key_name(SDL_SCANCODE_P) + " goes on, and Escape leaves");
  } else if (updates_over_ > kUpdateRate / 2) {
    draw_notice(arena, "Game over", "Enter plays again, and Escape leaves");
  } else {
    draw_wave_status(arena, *game_);
  }
  hud_->draw(screen.part({kArena.x, 0, kHudSize.x, kHudSize.y}), *game_, best_);
}

SceneEntry shooter_entry() {
  return {.name = "shooter",
          .title = "Shooter",
          .summary = "Dodge thousands of bullets that share a few voices, under music that follows the danger.",
          .make = make_scene<Shooter>,
          .bank = "shooter/bank.json",
          .file = "FILE.xml",
          .own_engine = true};
}

}  // namespace sori::stage
