// The sprite sheets of the ship, its enemies and their ends. The files in units/ give the same sizes.

#include <algorithm>
#include <cmath>
#include <numbers>

#include "stage/content/shooter/parts.hpp"

namespace sori::stage {
namespace {

constexpr float kTurn = 2 * std::numbers::pi_v<float>;

Shape symmetric(std::vector<Vec2> right_half) {
  for (std::size_t i = right_half.size(); i-- > 0;) right_half.push_back({-right_half[i].x, right_half[i].y});
  return shape::polygon(std::move(right_half));
}

/// Copies of a shape that lies above the centre, all the way round. `turned` is in steps between copies.
Shape wheel(const Shape& spoke, float count, float turned) {
  return [=](Vec2 point) {
    const float angle = std::remainder(std::atan2(point.x, -point.y) - turned * kTurn / count, kTurn / count);
    return spoke(Vec2{std::sin(angle), -std::cos(angle)} * length(point));
  };
}

/// Dark metal with a lit edge.
void plate(Picture& picture, const Shape& part, Colour colour, float brightness = 0.2F) {
  picture.shade([&](Vec2 point) {
    const float outside = part(point);
    if (outside > 0.5F) return colour.faded(0.4F * std::pow(std::max(1 - outside / 6, 0.0F), 2.0F));
    const float edge = std::clamp(outside + 2, 0.0F, 1.0F);
    const float sheen = brightness + 0.22F * std::exp(outside / 4) + (point.x < 0 ? 0.06F : 0);
    return blend(blend(rgb(0x0b0d1c), colour, sheen), blend(colour, {}, 0.25F), edge)
        .faded(std::min(0.9F - outside, 1.0F));
  });
}

void lamp(Picture& picture, Vec2 at, float radius, Colour colour, float pulse) {
  picture.glow(shape::circle(at, radius), colour, radius * (1.2F + 0.5F * std::sin(pulse * kTurn)) + 2);
  picture.fill(shape::circle(at, radius * 0.65F), blend(colour, {}, 0.85F));
}

void paint_ship(Picture& cell, float time) {
  const Shape flames = shape::mirrored(shape::capsule({6, 15}, {6, 22 + 3 * std::sin(time * kTurn)}, 1.5F));
  cell.glow(flames, palette::kBlue, 6);
  cell.fill(flames, Colour{});
  plate(cell, symmetric({{0, -10}, {17, 5}, {20, -5}, {24, 17}, {10, 12}, {0, 13}}), palette::kTeal, 0.3F);
  plate(cell, symmetric({{0, -27}, {6, -8}, {9, 16}, {0, 12}}), rgb(0xd8fff8), 0.55F);
}

void paint_drone(Picture& cell, float time) {
  const float flap = 2 * std::sin(time * kTurn);
  plate(cell, symmetric({{0, -7}, {18, -14 + flap}, {15, 3}, {7, 6}, {0, 17}}), palette::kAmber);
  lamp(cell, {0, 1}, 3.5F, palette::kAmber, time);
}

void paint_lancer(Picture& cell, float time) {
  plate(cell, symmetric({{0, -12}, {22, -24}, {24, -4}, {15, 16}, {13, -2}, {0, 4}}), palette::kRed);
  plate(cell, symmetric({{0, -22}, {8, -10}, {0, 27}}), palette::kRed, 0.35F);
  lamp(cell, {0, -7}, 3.5F, palette::kRed, time);
}

void paint_miner(Picture& cell, float time) {
  plate(cell, shape::mirrored(shape::box({19, -21, 14, 44}, 6)), palette::kGreen);
  plate(cell, symmetric({{0, -24}, {13, -24}, {25, -4}, {22, 12}, {9, 27}, {0, 20}}), palette::kGreen);
  cell.fill(wheel(shape::circle({0, -14}, 1.8F), 6, time), palette::kGreen);
  lamp(cell, {}, 6.5F, palette::kGreen, time);
}

void paint_spinner(Picture& cell, float time) {
  plate(cell, wheel(shape::polygon({{3, -38}, {9, -22}, {3, -10}, {-8, -20}}), 6, time), palette::kPink, 0.25F);
  plate(cell, shape::circle({}, 17), palette::kPink, 0.1F);
  lamp(cell, {}, 7, palette::kPink, time);
}

void paint_boss(Picture& cell, float time) {
  const Colour violet = palette::kViolet;
  cell.fill(shape::outline(shape::circle({}, 70), 1.5F), violet.faded(0.7F));
  cell.fill(wheel(shape::capsule({0, -75}, {0, -80}, 1.3F), 24, time), violet);
  // Its wings are organ pipes.
  for (const float pipe : {4.0F, 3.0F, 2.0F, 1.0F, 0.0F}) {
    const float x = 38 + 15 * pipe;
    const float top = -34 - 7 * pipe;
    const float tip = 58 - 17 * pipe;
    const Shape blade = shape::polygon({{x - 8, top + 10}, {x + 7, top}, {x + 7, tip - 16}, {x - 8, tip}});
    plate(cell, shape::mirrored(blade), blend(violet, palette::kPink, pipe / 4), 0.14F);
    for (const float side : {-x, x}) lamp(cell, {side, tip - 22}, 2.4F, palette::kPink, time + pipe / 5);
  }
  plate(cell, symmetric({{0, -44}, {13, -46}, {24, -66}, {40, -14}, {30, 30}, {12, 46}, {0, 76}}), violet, 0.16F);
  plate(cell, shape::circle({}, 27), palette::kPink, 0.05F);
  cell.fill(wheel(shape::capsule({0, -18}, {0, -21}, 1.4F), 12, -time), palette::kAmber);
  lamp(cell, {}, 11, palette::kPink, time);
}

void paint_blast(Picture& cell, float time, float reach) {
  const float front = reach * (0.35F + 0.6F * std::sqrt(time));
  cell.shade([&](Vec2 point) {
    const float angle = std::atan2(point.y, point.x);
    const float ragged = front * (0.86F + 0.08F * std::sin(7 * angle) + 0.06F * std::sin(12 * angle + 1));
    const float heat = std::max(1 - length(point) / ragged, 0.0F) * 2.4F * (1 - time) * (1 - time);
    return blend(rgb(0xff6a2b), rgb(0xfff6d8), std::min(heat, 1.0F)).faded(std::min(heat * 1.6F, 1.0F));
  });
  cell.fill(shape::outline(shape::circle({}, front), 3 - 2 * time), palette::kAmber.faded(1 - time));
}

}  // namespace

void paint_craft(const ContentFolder& folder) {
  const auto save = [&](std::string_view name, int size, int cells, const std::function<void(Picture&, float)>& paint) {
    folder.save(name, Picture::sheet(size, size, cells, [&](Picture& cell, int index) {
                  paint(cell, static_cast<float>(index) / static_cast<float>(cells));
                }));
  };
  save("ship.png", 64, 4, paint_ship);
  save("drone.png", 48, 4, paint_drone);
  save("lancer.png", 64, 4, paint_lancer);
  save("miner.png", 80, 6, paint_miner);
  save("spinner.png", 88, 8, paint_spinner);
  save("boss.png", 224, 8, paint_boss);
  save("blast.png", 96, 8, [](Picture& cell, float time) { paint_blast(cell, time, 48); });
  save("big_blast.png", 192, 8, [](Picture& cell, float time) { paint_blast(cell, time, 96); });
}

}  // namespace sori::stage
