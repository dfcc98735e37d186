// Bullets, shots and sparks. Every pixel is drawn thousands of times a frame, so the pictures are tight.

#include <algorithm>
#include <cmath>

#include "stage/content/shooter/parts.hpp"

namespace sori::stage {
namespace {

/// A white-hot core in a coloured body and halo.
Picture neon(int width, int height, const Shape& body, Colour colour, float rim) {
  Picture picture(width, height);
  picture.glow(body, colour.faded(0.75F), 4);
  picture.fill(body, colour);
  picture.fill([&](Vec2 point) { return body(point) + rim; }, blend(colour, {}, 0.85F));
  return picture;
}

Shape petal() {
  return [](Vec2 point) { return length({std::abs(point.x) + 5.6F, point.y}) - 9.2F; };
}

Picture mine() {
  Picture picture(36, 36);
  picture.glow(shape::circle({}, 10), palette::kGreen.faded(0.8F), 8);
  for (const Vec2 spike : {Vec2{14, 0}, Vec2{7, 12.1F}, Vec2{-7, 12.1F}}) {
    picture.fill(shape::capsule(spike, spike * -1, 1.6F), palette::kGreen);
  }
  picture.fill(shape::circle({}, 10), palette::kGreen);
  picture.fill(shape::circle({}, 8), rgb(0x10281c));
  picture.fill(shape::circle({}, 3.5F), Colour{});
  return picture;
}

}  // namespace

void paint_bullets(const ContentFolder& folder) {
  const Colour pink = rgb(0xff4fa3), blue = rgb(0x3fa0ff);
  const Shape orb = shape::circle({}, 4.6F);
  folder.save("orb_pink.png", neon(16, 16, orb, pink, 1.9F));
  folder.save("orb_blue.png", neon(16, 16, orb, blue, 1.9F));
  folder.save("orb_amber.png", neon(16, 16, orb, rgb(0xffa62b), 1.9F));
  folder.save("orb_violet.png", neon(16, 16, orb, rgb(0xa070ff), 1.9F));
  folder.save("orb_green.png", neon(16, 16, orb, rgb(0x58dc5a), 1.9F));
  folder.save("petal_pink.png", neon(14, 22, petal(), pink, 1.8F));
  folder.save("petal_blue.png", neon(14, 22, petal(), blue, 1.8F));
  folder.save("needle.png", neon(12, 26, shape::capsule({0, -7}, {0, 7}, 2.3F), rgb(0xff5a4f), 1.3F));
  folder.save("seeker.png", neon(26, 30, shape::polygon({{0, -12}, {9, 11}, {0, 5}, {-9, 11}}), rgb(0xff5a4f), 2.6F));
  folder.save("mine.png", mine());

  Picture shot(8, 36);
  shot.shade([](Vec2 point) {
    const float across = std::max(1 - shape::capsule({0, -13}, {0, 18}, 0.8F)(point) / 3, 0.0F);
    return palette::kTeal.faded(std::min(across * across, 1.0F) * (18 - point.y) / 44);
  });
  folder.save("shot.png", shot);

  Picture spark(12, 12);
  spark.glow(shape::circle({}, 2), {}, 4);
  folder.save("spark.png", spark);
}

}  // namespace sori::stage
