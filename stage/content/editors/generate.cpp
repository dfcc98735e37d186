#include <cmath>
#include <numbers>

#include "stage/content/generator.hpp"

namespace sori::stage {
namespace {

constexpr float kTurn = 2 * std::numbers::pi_v<float>;
constexpr int kCell = 96;
constexpr int kColumns = 7;
constexpr int kRows = 3;

struct Pose {
  Vec2 offset;
  float rotor = 0;
  float thrust = 0;
  float eye = 6;
  float muzzle = 0;
  float flash = 0;
  Colour light = palette::kTeal;
};

Vec2 towards(float angle) { return {std::cos(angle), std::sin(angle)}; }

void paint_drone(Picture& sheet, Vec2 cell, const Pose& pose) {
  const Vec2 at = cell + pose.offset;
  const auto lit = [&](Colour colour) { return blend(colour, rgb(0xffffff), pose.flash); };
  for (const float side : {-1.0F, 1.0F}) {
    const Vec2 hub = at + Vec2{29 * side, -9};
    if (pose.thrust > 0) {
      sheet.glow(shape::capsule(hub + Vec2{0, 15}, hub + Vec2{0, 15 + pose.thrust}, 2), palette::kAmber, 7);
    }
    sheet.fill(shape::capsule(at, hub, 3.5F), lit(rgb(0x55628a)));
    sheet.fill(shape::circle(hub, 13), lit(rgb(0x222a40)));
    const Vec2 blade = towards(pose.rotor * side) * 9.5F;
    sheet.fill(shape::capsule(hub - blade, hub + blade, 2), lit(rgb(0xb8c4e0)));
    sheet.fill(shape::outline(shape::circle(hub, 13), 3), lit(rgb(0x7f8fbd)));
    sheet.fill(shape::circle(hub, 3), pose.light);
  }
  sheet.fill(shape::box(Rect::around(at + Vec2{0, 20}, {8, 14}), 2), lit(rgb(0x55628a)));
  sheet.fill(shape::circle(at, 19), [&](Vec2 point) {
    return lit(blend(rgb(0xdfe6f7), rgb(0x66739e), std::min(length(point - at + Vec2{6, 10}) / 30, 1.0F)));
  });
  sheet.fill(shape::circle(at + Vec2{0, 2}, 11), rgb(0x141927));
  sheet.glow(shape::circle(at + Vec2{0, 2}, pose.eye - 1), pose.light, 6);
  sheet.fill(shape::circle(at + Vec2{-2, 0}, 1.8F), rgb(0xffffff));
  if (pose.muzzle > 0) sheet.glow(shape::circle(at + Vec2{0, 31}, pose.muzzle), rgb(0xffd9ec), 9);
}

/// `age` runs from 0 to 1.
void paint_blast(Picture& sheet, Vec2 at, float age) {
  if (age < 0.7F) sheet.glow(shape::circle(at, 22 - 26 * age), blend(rgb(0xfff6d8), palette::kAmber, age * 1.4F), 16);
  sheet.fill(shape::outline(shape::circle(at, 22 + 21 * age), 6 - 5 * age), palette::kRed.faded(1 - 0.8F * age));
  for (int shard = 0; shard < 9; ++shard) {
    const Vec2 way = towards(kTurn * static_cast<float>(shard) / 9 + 0.3F);
    const float reach = (shard % 2 == 0 ? 16.0F : 10.0F) + 22 * age;
    sheet.fill(shape::capsule(at + way * reach, at + way * (reach + 5), 2.4F - age),
               palette::kAmber.faded(1 - 0.6F * age));
  }
}

/// The cells are those that the .ani files name: idle, walk, attack, hurt and die, along the rows.
Picture drone_sheet() {
  Picture sheet(kCell * kColumns, kCell * kRows);
  int next = 0;
  const auto cell = [&] {
    const int column = next % kColumns - kColumns / 2;
    const int row = next++ / kColumns - kRows / 2;
    return Vec2{static_cast<float>(column), static_cast<float>(row)} * kCell;
  };
  for (const float phase : {0.0F, 0.25F, 0.5F, 0.75F}) {
    const float bob = std::cos(phase * kTurn);
    paint_drone(sheet, cell(), {.offset = {0, -2 * bob}, .rotor = phase * kTurn / 2, .eye = 5 + bob});
  }
  for (const float phase : {0.0F, 0.25F, 0.5F, 0.75F}) {
    paint_drone(sheet, cell(), {.rotor = phase * kTurn / 2, .thrust = 12 + 5 * std::sin(phase * kTurn)});
  }
  for (const Pose& pose :
       {Pose{.eye = 7, .light = palette::kPink}, Pose{.rotor = 0.8F, .eye = 8, .muzzle = 1, .light = palette::kPink},
        Pose{.offset = {0, -6}, .rotor = 1.6F, .eye = 9, .muzzle = 8, .light = palette::kPink},
        Pose{.offset = {0, -3}, .rotor = 2.4F, .light = palette::kPink},
        Pose{.offset = {-3, 0}, .eye = 3, .flash = 0.9F, .light = palette::kRed},
        Pose{.offset = {3, 0}, .rotor = 1, .eye = 3, .flash = 0.5F, .light = palette::kRed},
        Pose{.rotor = 2, .eye = 4, .flash = 0.2F, .light = palette::kRed}}) {
    paint_drone(sheet, cell(), pose);
  }
  for (const float age : {0.0F, 0.2F, 0.4F, 0.6F, 0.8F, 1.0F}) paint_blast(sheet, cell(), age);
  return sheet;
}

/// A rotor's throb. Its notes overlap around the loop, and its overtones make it easy to place.
synth::Track hum() {
  synth::Track track(1, 1);
  const synth::Instrument rotor{{{1, 1, 0.2}, {2, 0.7, 0.15}, {3, 0.45, 0.1}, {5, 0.25, 0.06}, {8, 0.12, 0.04}}, 0.02};
  for (int beat = 0; beat < 10; ++beat) {
    track.add(rotor, {.at = beat / 10.0, .key = 45, .length = 0.12});
    track.add_breath(beat / 10.0, 0.09, 0.3, 1400, 2200);
  }
  return track;
}

}  // namespace

void generate(const ContentFolder& folder) {
  folder.save("drone.png", drone_sheet());
  folder.save("hum.wav", hum(), 0.35F);

  synth::Track ping(0.6, 1);
  ping.add({{{1, 1, 0.09}, {2.76, 0.2, 0.03}}}, {.key = 86, .length = 0.45});
  folder.save("ping.wav", ping, 0.4F);

  synth::Track zap(0.35, 1);
  zap.add({{{1, 1, 0.08}, {2, 0.5, 0.06}, {3, 0.3, 0.04}}}, {.key = 91, .length = 0.22, .rise = -130});
  folder.save("zap.wav", zap, 0.5F);

  synth::Track clank(0.45, 1);
  clank.add({{{1, 1, 0.07}, {2.32, 0.8, 0.05}, {4.25, 0.5, 0.03}, {6.63, 0.3, 0.02}}, 0.001},
            {.key = 62, .length = 0.3});
  clank.add_burst({.decay = 0.015, .from_hz = 3500, .to_hz = 2000});
  folder.save("clank.wav", clank, 0.5F);

  synth::Track blast(1.2, 1);
  blast.add_burst({.decay = 0.16, .level = 2, .from_hz = 1800, .to_hz = 90});
  blast.add({{{1, 1, 0.2}}}, {.key = 43, .length = 0.8, .rise = -18});
  folder.save("blast.wav", blast);
}

}  // namespace sori::stage
