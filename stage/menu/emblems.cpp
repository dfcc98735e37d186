#include "stage/menu/emblems.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <numbers>

namespace sori::stage {
namespace {

constexpr Vec2 kEmblemMiddle = kEmblemSize / 2;

/// Rises from 0 to 1, again and again.
float cycle(float turns) { return turns - std::floor(turns); }
/// Swings between 0 and 1.
float swing(float turns) { return 0.5F + 0.5F * std::sin(2 * std::numbers::pi_v<float> * turns); }

void draw_pads(const Canvas& canvas, Colour colour, float time) {
  for (int pad = 0; pad < 10; ++pad) {
    const auto [row, column] = std::div(pad, 5);
    const Vec2 place{static_cast<float>(column) - 2, static_cast<float>(row) - 0.5F};
    const float fresh = 1 - cycle(time / 3 + static_cast<float>(pad * 7 % 10) / 10);
    canvas.fill(Rect::around(kEmblemMiddle + place * 44, {37, 37}), colour.faded(0.16F + 0.84F * std::pow(fresh, 4.0F)),
                7);
  }
}

void draw_faders(const Canvas& canvas, Colour colour, float time) {
  for (const float place : {-2.0F, -1.0F, 0.0F, 1.0F, 2.0F}) {
    const float x = kEmblemMiddle.x + 46 * place;
    const float knob = 20 + 50 * swing(time / 5 + place * 0.29F);
    const float level = (90 - knob) * (0.7F + 0.3F * swing(time * 1.7F + place * place * 0.37F));
    canvas.fill({x - 8, 10, 4, 80}, colour.faded(0.2F), 2);
    canvas.fill({x + 9, 90 - level, 5, level}, colour.faded(0.55F), 2);
    canvas.fill(Rect::around({x - 6, knob}, {20, 11}), colour, 3);
  }
}

void draw_route(const Canvas& canvas, Colour colour, float time) {
  constexpr std::array<Vec2, 6> kPoints{{{40, 72}, {92, 20}, {160, 46}, {236, 18}, {258, 80}, {40, 72}}};
  canvas.polyline(kPoints, colour.faded(0.4F), 2);
  for (const Vec2 point : kPoints) canvas.disc(point, 5, colour);
  const float along = cycle(time / 6 + 0.3F) * (kPoints.size() - 1);
  const auto leg = std::min(static_cast<std::size_t>(along), kPoints.size() - 2);
  const Vec2 unit = kPoints[leg] + (kPoints[leg + 1] - kPoints[leg]) * (along - static_cast<float>(leg));
  canvas.ring(unit, 8 + 12 * cycle(time), palette::kText.faded(1 - cycle(time)), 2);
  canvas.disc(unit, 7, palette::kText);
}

void draw_film(const Canvas& canvas, Colour colour, float time) {
  for (int frame = 0; frame < 4; ++frame) {
    const bool is_shown = static_cast<int>(time * 3) % 4 == frame;
    const Colour ink = colour.faded(is_shown ? 1 : 0.35F);
    const Vec2 middle = kEmblemMiddle + Vec2{66 * (static_cast<float>(frame) - 1.5F), 0};
    const float leap = swing(static_cast<float>(frame) / 4 - 0.25F);
    const Vec2 body = middle + Vec2{0, 16 - 26 * leap};
    canvas.outline(Rect::around(middle, {58, 76}), ink, 2, 8);
    canvas.fill(Rect::around(body, {36 - 10 * leap, 24 + 10 * leap}), ink, 12);
    for (const float side : {-6.0F, 6.0F}) canvas.disc(body + Vec2{side, -2}, 2.5F, palette::kPanel);
  }
}

void draw_barrage(const Canvas& canvas, Colour colour, float time) {
  const Vec2 enemy{kEmblemMiddle.x, 16};
  for (int wave = 0; wave < 5; ++wave) {
    const float age = cycle(time / 4 + static_cast<float>(wave) / 5);
    for (int bullet = 0; bullet < 13; ++bullet) {
      const float angle = (static_cast<float>(bullet) + age) * std::numbers::pi_v<float> / 13;
      canvas.disc(enemy + Vec2{140 * std::cos(angle), 76 * std::sin(angle)} * (0.12F + 0.88F * age), 3,
                  colour.faded(1 - age * age));
    }
  }
  canvas.disc(enemy, 9, colour);
  const Vec2 nose{110 + 80 * swing(time / 4), 76};
  canvas.polygon(std::array{nose, nose + Vec2{10, 21}, nose + Vec2{-10, 21}}, palette::kText);
}

void draw_lanes(const Canvas& canvas, Colour colour, float time) {
  for (int lane = 0; lane < 4; ++lane) {
    const float x = kEmblemMiddle.x + 54 * (static_cast<float>(lane) - 1.5F);
    const float fallen = cycle(time / 1.6F + static_cast<float>(lane * 3 % 4) / 4 + 0.1F);
    canvas.gradient({x - 23, 4, 46, 82}, colour.faded(0), colour.faded(0.16F));
    canvas.fill(Rect::around({x, 86}, {46, 13}), colour.faded(std::pow(1 - fallen, 4.0F)), 6);
    canvas.outline(Rect::around({x, 86}, {46, 13}), colour.faded(0.7F), 2, 6);
    canvas.fill(Rect::around({x, 8 + 78 * fallen}, {40, 11}), colour.faded(std::min(1.0F, 4 * fallen)), 5);
  }
}

}  // namespace

void draw_emblem(const Canvas& canvas, std::string_view scene, Colour colour, float time) {
  if (scene == "mixer") return draw_faders(canvas, colour, time);
  if (scene == "pattern") return draw_route(canvas, colour, time);
  if (scene == "unit") return draw_film(canvas, colour, time);
  if (scene == "shooter") return draw_barrage(canvas, colour, time);
  if (scene == "rhythm") return draw_lanes(canvas, colour, time);
  draw_pads(canvas, colour, time);
}

}  // namespace sori::stage
