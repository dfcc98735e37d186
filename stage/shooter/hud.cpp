#include "stage/shooter/hud.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "sori/song_clock.hpp"
#include "stage/frame/event.hpp"
#include "stage/frame/scene.hpp"

namespace sori::stage::shooter {
namespace {

constexpr float kLeft = 24;
constexpr float kRight = kHudSize.x - 24;
constexpr float kWidth = kRight - kLeft;

std::string with_commas(std::int64_t number) {
  return number < 1000 ? std::to_string(number) : fmt::format("{},{:03}", with_commas(number / 1000), number % 1000);
}

void heading(const Canvas& canvas, float y, std::string_view text) {
  canvas.fill({kLeft, y - 14, kWidth, 1}, palette::kLine);
  canvas.text({kLeft, y}, text, {.size = 14, .colour = palette::kAccent, .bold = true});
}

void row(const Canvas& canvas, float y, std::string_view name, std::string_view value = "") {
  canvas.text({kLeft, y}, name, {.colour = palette::kDimText});
  canvas.text({kRight, y}, value, {.align = Align::kRight, .bold = true});
}

/// A row whose value is `lit` lights out of `count`, from `first` on.
void lights(const Canvas& canvas, float y, int count, int first, int lit, Colour colour) {
  for (int i = 0; i < count; ++i) {
    const Vec2 at{kRight - 6 - 19 * static_cast<float>(count - 1 - i), y + 9};
    canvas.disc(at, 6, i >= first && i < first + lit ? colour : palette::kLine);
  }
}

void gauge(const Canvas& canvas, Rect rect, float share, Colour colour) {
  canvas.fill(rect, palette::kLine, rect.height / 2);
  if (share > 0) canvas.fill({rect.x, rect.y, rect.width * share, rect.height}, colour, rect.height / 2);
}

}  // namespace

void Hud::follow(std::uint64_t plays) {
  spectrum_.update();
  if (plays < plays_.back()) plays_.clear();
  plays_.push_back(plays);
  if (plays_.size() > kUpdateRate + 1) plays_.pop_front();
}

void Hud::draw(const Canvas& canvas, const Game& game, std::int64_t best) const {
  canvas.fill(canvas.bounds(), palette::kPanel);
  canvas.text({kLeft, 22}, "SCORE", {.size = 14, .colour = palette::kAccent, .bold = true});
  canvas.text({kLeft, 40}, with_commas(game.score()), {.size = 36, .bold = true});
  if (game.campaign().is_practice) {
    row(canvas, 92, "Practice");
    canvas.part({kLeft, 118, kWidth, 74}).text({}, game.wave().title, {.bold = true, .wrap = kWidth});
  } else {
    row(canvas, 92, "Best", with_commas(best));
    row(canvas, 118, fmt::format("Wave {}", game.wave_number() + 1), game.wave().title);
    row(canvas, 144, "Lives");
    lights(canvas, 144, std::max(game.lives(), kStartingLives), 0, game.lives(), palette::kTeal);
    row(canvas, 170, "Bombs");
    lights(canvas, 170, kBombsPerLife, 0, game.bombs(), palette::kAmber);
  }
  draw_sound(canvas, game);

  heading(canvas, 562, "KEYS");
  float y = 564;
  const auto list = [&](std::string_view action, const std::string& keys) { row(canvas, y += 24, action, keys); };
  list("Move", "Arrows or " + key_name(SDL_SCANCODE_W) + key_name(SDL_SCANCODE_A) + key_name(SDL_SCANCODE_S) +
                   key_name(SDL_SCANCODE_D));
  list("Shoot", key_name(SDL_SCANCODE_Z) + " or Space");
  list("Focus", "Shift");
  list("Bomb", key_name(SDL_SCANCODE_X));
  list("Pause, restart", key_name(SDL_SCANCODE_P) + ", " + key_name(SDL_SCANCODE_R));
}

void Hud::draw_sound(const Canvas& canvas, const Game& game) const {
  const Stats stats = audio_.stats();
  heading(canvas, 220, "SOUND");
  row(canvas, 246, "Bullets", with_commas(std::ssize(game.field().bullets())));
  row(canvas, 272, "Plays a second", with_commas(static_cast<std::int64_t>(plays_.back() - plays_.front())));
  row(canvas, 298, "Voices mixed", with_commas(stats.heard_voices));
  row(canvas, 324, "Audio load", fmt::format("{:.1f}%", stats.cpu_load * 100));

  heading(canvas, 374, "MUSIC");
  const SongClock& song = audio_.song_clock();
  row(canvas, 400, "Beat");
  lights(canvas, 400, 4, static_cast<int>(song.beat()) % 4, song.voice() ? 1 : 0, palette::kViolet);
  row(canvas, 426, "Danger");
  gauge(canvas, {kRight - 140, 431, 140, 8}, game.danger(), blend(palette::kViolet, palette::kPink, game.danger()));

  spectrum_.draw(canvas, {kLeft, 458, kWidth, 72}, palette::kTeal, palette::kViolet);
}

void draw_wave_status(const Canvas& canvas, const Game& game) {
  if (game.campaign().is_practice) return;
  if (game.wave().is_boss && !game.enemies().empty()) {
    gauge(canvas, {200, 16, kArena.x - 400, 8}, game.enemies().front().health(), palette::kPink);
  }
  const auto age = static_cast<float>(game.wave_age());
  const float opacity = std::min({age / 15, (130 - age) / 30, 1.0F});
  if (opacity <= 0 || game.is_over()) return;
  const Colour accent = game.wave().is_boss ? palette::kPink : palette::kAccent;
  canvas.text({kArena.x / 2, 290}, game.wave().is_boss ? "WARNING" : fmt::format("WAVE {}", game.wave_number() + 1),
              {.size = 24, .colour = accent.faded(opacity), .align = Align::kCentre, .bold = true});
  canvas.text({kArena.x / 2, 316}, game.wave().title,
              {.size = 72, .colour = palette::kText.faded(opacity), .align = Align::kCentre, .bold = true});
}

void draw_notice(const Canvas& canvas, std::string_view headline, std::string_view hint) {
  canvas.fill(canvas.bounds(), palette::kBackground.faded(0.7F));
  canvas.text({kArena.x / 2, 290}, headline, {.size = 72, .align = Align::kCentre, .bold = true});
  canvas.text({kArena.x / 2, 376}, hint,
              {.size = 24, .colour = palette::kAccent, .align = Align::kCentre, .wrap = 860});
}

}  // namespace sori::stage::shooter
