#include "stage/shooter/sparks.hpp"

#include <numbers>

namespace sori::stage::shooter {

void Sparks::update(const std::vector<Happening>& happenings) {
  for (Spark& spark : sparks_) {
    spark.at += spark.velocity;
    spark.velocity = spark.velocity * 0.94F;
    spark.life -= spark.fading;
  }
  std::erase_if(sparks_, [](const Spark& spark) { return spark.life <= 0; });

  for (const auto& [kind, place] : happenings) {
    using enum Happening::Kind;
    if (kind == kEnemyHit) burst(place, 1, 5, palette::kTeal);
    if (kind == kGraze) burst(place, 3, 4, palette::kText);
    if (kind == kBulletSwept) burst(place, 1, 1.5F, palette::kAmber);
    if (kind == kBulletBroken) burst(place, 12, 5, palette::kAmber);
    if (kind == kEnemyDown) burst(place, 28, 8, palette::kAmber);
    if (kind == kShipHit) burst(place, 70, 12, palette::kTeal);
    if (kind == kBossWeakens || kind == kBossDown) burst(place, 200, 22, palette::kPink);
  }
}

void Sparks::burst(Place place, int count, float speed, Colour colour) {
  constexpr std::size_t kMostSparks = 1500;
  for (; count > 0 && sparks_.size() < kMostSparks; --count) {
    const float angle = chance() * 2 * std::numbers::pi_v<float>;
    const Vec2 velocity = Vec2{std::cos(angle), std::sin(angle)} * (speed * (0.2F + 0.8F * chance()));
    sparks_.push_back({place, velocity, colour, 1, 0.02F + 0.03F * chance()});
  }
}

void Sparks::draw(const Canvas& canvas, const Image& image, Vec2 centre) const {
  for (const Spark& spark : sparks_) {
    canvas.sprite(image, centre + spark.at,
                  {.scale = {0.7F + length(spark.velocity) / 4, 0.6F},
                   .rotation = std::atan2(spark.velocity.y, spark.velocity.x),
                   .opacity = spark.life,
                   .tint = spark.colour,
                   .additive = true});
  }
}

}  // namespace sori::stage::shooter
