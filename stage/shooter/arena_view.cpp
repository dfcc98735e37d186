#include "stage/shooter/arena_view.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numbers>

namespace sori::stage::shooter {
namespace {

/// For kinds of bullet that have no image, in turn.
constexpr std::array kPlainBullets{"orb_pink", "orb_blue", "orb_amber", "orb_violet", "orb_green"};
constexpr float kLargestBullet = 256;

Vec2 on_canvas(Place place) { return kArena / 2 + place; }

}  // namespace

Result<ArenaView> ArenaView::make(Stage& stage, const Campaign& campaign) {
  ArenaView view;
  const auto own = [&](const char* name) { return stage.content(fmt::format("shooter/{}.png", name)); };
  std::vector<std::pair<const Image**, std::string>> wanted{
      {&view.sky_, own("sky")}, {&view.spark_, own("spark")}, {&view.shot_, own("shot")}};
  for (const UnitType* type : campaign.units()) {
    for (const auto& [path, animation] : type->design().animations) {
      if (!path.empty()) wanted.emplace_back(&view.sheets_[animation.sheet], animation.sheet);
    }
  }
  for (const auto& [slot, path] : wanted) {
    const Result<const Image*> image = stage.image(path);
    if (!image) return fail(image.error());
    *slot = *image;
  }

  for (const Barrage* barrage : campaign.barrages()) {
    for (std::size_t i = 0; i < barrage->kinds.size(); ++i) {
      const BulletKind& kind = barrage->kinds[i];
      const auto image = stage.image(kind.image.empty() ? own(kPlainBullets[i % kPlainBullets.size()]) : kind.image);
      if (!image)
        return fail(kind.image.empty() ? image.error().message : kind.image_named_at + ": " + image.error().message);
      if (std::max((*image)->size().x, (*image)->size().y) > kLargestBullet) {
        return fail(
            fmt::format("{}: a bullet's image has at most {} pixels a side", kind.image_named_at, kLargestBullet));
      }
      view.layers_[&kind] = view.bullet_images_.size();
      view.bullet_images_.push_back(*image);
    }
  }
  return view;
}

void ArenaView::follow(const Game& game) {
  sparks_.update(game.happenings());
  ++age_;
}

void ArenaView::draw(const Canvas& canvas, const Game& game, float pulse) const {
  canvas.sprite(*sky_, kArena / 2);
  draw_stars(canvas, pulse);
  for (const Shot& shot : game.ship().shots) {
    canvas.sprite(*shot_, on_canvas(shot.place), {.rotation = shot.velocity.x / -shot.velocity.y, .additive = true});
  }
  // Bullets go over all that could hide one, apart from a boss, which they would bury.
  for (const Enemy& enemy : game.enemies()) {
    if (!game.wave().is_boss) draw_unit(canvas, enemy.unit());
  }
  draw_unit(canvas, game.ship().unit, game.ship().shield / 4 % 2 == 1 && !game.is_over() ? 0.35F : 1);
  sparks_.draw(canvas, *spark_, kArena / 2);
  draw_bullets(canvas, game.field());
  for (const Enemy& enemy : game.enemies()) {
    if (game.wave().is_boss) draw_unit(canvas, enemy.unit());
  }
  for (const Sweep& sweep : game.sweeps()) {
    canvas.ring(on_canvas(sweep.centre), sweep.radius, palette::kTeal.faded(1 - sweep.radius / sweep.reach), 5);
  }
  if (!game.is_over()) draw_core(canvas, game.ship());
}

void ArenaView::draw_stars(const Canvas& canvas, float pulse) const {
  std::minstd_rand random;
  for (int star = 0; star < 120; ++star) {
    const float nearness = static_cast<float>(star % 12 + 1) / 12;
    const auto x = static_cast<float>(random() % static_cast<int>(kArena.x));
    const double y = static_cast<double>(random() % 10'000) + age_ * (0.3 + 2.5 * nearness * nearness);
    canvas.sprite(*spark_, {x, static_cast<float>(std::fmod(y, kArena.y + 40)) - 20},
                  {.scale = {0.2F + 0.12F * nearness, 0.2F + nearness * nearness},
                   .opacity = 0.3F + 0.2F * nearness + 0.25F * pulse,
                   .tint = rgb(0xb8d0ff),
                   .additive = true});
  }
}

void ArenaView::draw_unit(const Canvas& canvas, const Unit& unit, float opacity) const {
  const AnimationFrame* frame = unit.frame();
  if (frame == nullptr || unit.gone()) return;
  const Image& sheet = *sheets_.at(unit.animation().sheet);
  const Rect source = rect_of(*frame);
  canvas.sprite(sheet, on_canvas(unit.place()), {.source = source, .opacity = opacity});
  if (unit.state() != UnitState::kHurt) return;
  canvas.sprite(sheet, on_canvas(unit.place()), {.source = source, .opacity = 0.4F, .additive = true});
}

// The part that can be hit goes over the bullets, so that it is never lost among them.
void ArenaView::draw_core(const Canvas& canvas, const Ship& ship) const {
  const Vec2 at = on_canvas(ship.unit.place());
  if (ship.focused) canvas.ring(at, 25, palette::kTeal.faded(0.55F), 1.5F);
  canvas.disc(at, kShipRadius + 2.5F, palette::kBackground);
  canvas.disc(at, kShipRadius + 1, palette::kText);
}

// Kind by kind, so that each image is one batch.
void ArenaView::draw_bullets(const Canvas& canvas, const BulletField& field) const {
  std::vector<std::vector<const Bullet*>> layers(bullet_images_.size());
  for (const Bullet& bullet : field.bullets()) {
    if (bullet.alive) layers[layers_.at(bullet.kind)].push_back(&bullet);
  }
  for (std::size_t i = 0; i < layers.size(); ++i) {
    for (const Bullet* bullet : layers[i]) {
      canvas.sprite(
          *bullet_images_[i], on_canvas(bullet->place),
          {.rotation = bullet->rotation() * std::numbers::pi_v<float> / 180, .opacity = bullet->kind->opacity});
    }
  }
}

}  // namespace sori::stage::shooter
