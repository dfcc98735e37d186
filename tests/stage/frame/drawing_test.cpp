#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <numbers>

#include "stage/driver/driver.hpp"
#include "support/temp_dir.hpp"

namespace sori::stage {
namespace {

constexpr Colour kPureRed = rgb(0xff0000);
constexpr Colour kPureBlue = rgb(0x0000ff);

/// Draws on 64 by 64 black pixels.
class Easel {
 public:
  Easel() { driver_.resize({64, 64}); }

  Bitmap paint(std::function<void(const Canvas&)> painter) {
    driver_.scene<Sheet>().painter = std::move(painter);
    return driver_.picture();
  }

 private:
  struct Sheet final : Scene {
    void render(const Canvas& canvas) override {
      canvas.fill(canvas.bounds(), rgb(0));
      if (painter) painter(canvas);
    }
    std::function<void(const Canvas&)> painter;
  };

  Driver driver_{"sheet", {}, {.scenes = {{.name = "sheet", .make = make_scene<Sheet>}}}};
};

MATCHER_P(LooksLike, hex, "") {
  const auto differs = [&](int shift) {
    return std::abs(int(arg >> shift & 255) - int(rgb(hex).packed() >> shift & 255)) > 2;
  };
  return !differs(0) && !differs(8) && !differs(16) && arg >> 24 == 255;
}

TEST(Sprites, TurnFadeTintAndAdd) {
  const Image pair({2, 1, {kPureRed.packed(), Colour().packed()}});
  const Bitmap picture = Easel().paint([&](const Canvas& canvas) {
    canvas.sprite(pair, {16, 16}, {.scale = {12, 12}, .rotation = std::numbers::pi_v<float> / 2});
    canvas.sprite(pair, {48, 8}, {.source = pair.cell(1, {1, 1}), .scale = {8, 8}, .opacity = 0.5F, .tint = kPureBlue});
    canvas.fill({32, 32, 32, 32}, rgb(0x808080));
    canvas.sprite(pair, {48, 48}, {.scale = {12, 12}, .additive = true});
  });
  EXPECT_THAT(picture.at(16, 6), LooksLike(0xff0000));
  EXPECT_THAT(picture.at(16, 26), LooksLike(0xffffff));
  EXPECT_THAT(picture.at(6, 16), LooksLike(0));
  EXPECT_THAT(picture.at(50, 8), LooksLike(0x000080));
  EXPECT_THAT(picture.at(38, 48), LooksLike(0xff8080));
}

TEST(Canvases, FitAndClip) {
  const Bitmap picture = Easel().paint([](const Canvas& canvas) {
    const Canvas wide = canvas.fitted({200, 100});
    wide.fill({-1e6F, -1e6F, 2e6F, 2e6F}, kPureRed);
    wide.disc({150, 50}, 20, kPureBlue);
    EXPECT_EQ(wide.from_window({32, 32}), (Vec2{100, 50}));
  });
  EXPECT_THAT(picture.at(0, 15), LooksLike(0));
  EXPECT_THAT(picture.at(0, 16), LooksLike(0xff0000));
  EXPECT_THAT(picture.at(48, 32), LooksLike(0x0000ff));
}

TEST(Shapes, CoverEachPixelOnceAndStayInThePictureWhereverTheyLie) {
  Easel easel;
  const Image dot({1, 1, {Colour().packed()}});
  EXPECT_TRUE(rc::check([&] {
    const auto number = [](int most) {
      return static_cast<float>(*rc::gen::resize(100, rc::gen::inRange(-most * 8, most * 8))) / 8;
    };
    const Vec2 at{32 + number(50), 32 + number(50)};
    const SpriteStyle style{.scale = {number(90), number(90)}, .rotation = number(4), .opacity = 0.5F};
    const float radius = 4 + std::abs(number(40));
    const bool is_sprite = *rc::gen::arbitrary<bool>();
    const Bitmap picture = easel.paint([&](const Canvas& canvas) {
      is_sprite ? canvas.sprite(dot, at, style) : canvas.disc(at, radius, Colour().faded(0.5F));
    });
    for (int y = 0; y < 64; ++y) {
      for (int x = 0; x < 64; ++x) {
        const auto red = picture.at(x, y) & 255;
        RC_ASSERT(red <= 130U);
        if (!is_sprite && length(Vec2{static_cast<float>(x), static_cast<float>(y)} - at) < radius - 2)
          RC_ASSERT(red >= 126U);
      }
    }
  }));
}

TEST(Bitmaps, ComeBackFromAFileAndNameOneThatIsBad) {
  const test::TempDir files;
  const Bitmap saved{2, 1, {0x80112233, 0xff445566}};
  ASSERT_TRUE(saved.save_png(files / "a.png"));
  EXPECT_EQ(load_bitmap(files / "a.png")->pixels, saved.pixels);
  EXPECT_THAT(load_bitmap(files.write("b.png", "words")).error().message, testing::HasSubstr("b.png: it is not a PNG"));
  EXPECT_THAT(load_bitmap(files / "c.png").error().message, testing::HasSubstr("c.png: cannot read it"));
}

}  // namespace
}  // namespace sori::stage
