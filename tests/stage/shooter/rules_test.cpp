#include <gmock/gmock.h>

#include <algorithm>

#include "sori/bank.hpp"
#include "stage/frame/stage.hpp"
#include "stage/shooter/game.hpp"
#include "stage/shooter/pilot.hpp"

namespace sori::stage::shooter {
namespace {

using Kind = Happening::Kind;

class ShooterRules : public testing::Test {
 protected:
  ShooterRules() { EXPECT_TRUE(load_bank(audio_, folder_ + "/bank.json")); }

  Campaign campaign() { return load_campaign(audio_, folder_).value(); }

  /// One wave, of an enemy that stands above the ship and fires once.
  Campaign duel(const std::string& fire, const std::string& looks = "", int health = 1000) {
    const std::string xml = "<bulletml><action label='top'>" + fire + "<wait>9999</wait></action></bulletml>";
    Campaign all = campaign();
    const auto type = std::make_shared<EnemyType>(*all.waves[0].arrivals[0].type);
    type->barrages = {parse_barrage(xml, looks, "duel.xml").value()};
    type->health = health;
    all.waves = {{"Duel", {{.type = type}}}};
    return all;
  }

  /// Plays for a while, and returns what happened.
  std::vector<Kind> play(Game& game, int updates, const Controls& controls = {}) {
    std::vector<Kind> kinds;
    for (int i = 0; i < updates; ++i) {
      game.update(controls);
      for (const Happening& happening : game.happenings()) kinds.push_back(happening.kind);
    }
    return kinds;
  }

  Engine audio_{{.output = Output::kOffline}};
  std::string folder_ = (find_content() / "shooter").string();
};

constexpr const char* kAimedShot = "<fire><speed>3</speed><bullet/></fire>";

TEST_F(ShooterRules, TheShipIsNoFasterDiagonallySlowerInFocusAndStaysInside) {
  const auto pace = [](const Controls& controls) { return length(Ship::steered({}, controls)); };
  EXPECT_FLOAT_EQ(pace({.move = {1, -1}}), pace({.move = {1, 0}}));
  EXPECT_LT(pace({.move = {1, 0}, .focus = true}), pace({.move = {1, 0}}) / 2);
  Game game(duel(""));
  play(game, 200, {.move = {1, 1}});
  EXPECT_TRUE(in_arena(game.ship().unit.place()));
  EXPECT_GT(game.ship().unit.place().x, 450);
}

TEST_F(ShooterRules, AVolleyCostsOneLife) {
  Game game(duel(std::string("<repeat><times>20</times><action>") + kAimedShot + "<wait>5</wait></action></repeat>"));
  EXPECT_THAT(play(game, 200), testing::Contains(Kind::kShipHit).Times(1));
  EXPECT_EQ(game.lives(), kStartingLives - 1);
}

TEST_F(ShooterRules, ANearMissScoresOnce) {
  Game game(duel("<fire><direction>3</direction><speed>3</speed><bullet/></fire>"));
  EXPECT_THAT(play(game, 100), testing::Contains(Kind::kGraze).Times(1));
  EXPECT_EQ(game.lives(), kStartingLives);
  EXPECT_EQ(game.score(), 25);
}

TEST_F(ShooterRules, ShotsBreakOnlyBulletsWithADurability) {
  Game tough(duel(kAimedShot));
  play(tough, 100, {.focus = true, .shoot = true});
  EXPECT_EQ(tough.lives(), kStartingLives - 1);

  Game brittle(duel(kAimedShot, "durability 4"));
  EXPECT_THAT(play(brittle, 100, {.focus = true, .shoot = true}), testing::Contains(Kind::kBulletBroken).Times(1));
  EXPECT_EQ(brittle.lives(), kStartingLives);
}

TEST_F(ShooterRules, BombsClearTheArenaAndRunOut) {
  Game game(duel("<repeat><times>50</times><action><fire><speed>$rand/9</speed><bullet/></fire></action></repeat>"));
  play(game, 5);
  ASSERT_EQ(game.field().bullets().size(), 50);
  EXPECT_THAT(play(game, 30, {.bomb = true}), testing::Contains(Kind::kBomb).Times(kBombsPerLife));
  EXPECT_TRUE(game.field().bullets().empty());
}

TEST_F(ShooterRules, SeekersTurnToTheShip) {
  Game game(duel("<fire><direction type='absolute'>90</direction><bullet label='seeker'/></fire>"));
  play(game, 120);
  const Bullet& seeker = game.field().bullets()[0];
  EXPECT_NEAR(seeker.direction, heading_between(seeker.place, kShipHome).degrees, 2);
}

TEST_F(ShooterRules, AWaveEndsWithItsLastEnemy) {
  Game game(duel("", "", 10));
  const std::vector<Kind> kinds = play(game, 80, {.focus = true, .shoot = true});
  EXPECT_THAT(kinds, testing::IsSupersetOf({Kind::kEnemyDown, Kind::kWaveCleared}));
  EXPECT_EQ(game.wave_number(), 1);
  EXPECT_EQ(game.score(), 10 + game.wave().arrivals[0].type->points);
}

TEST_F(ShooterRules, ThePilotCanWinARoundThroughEveryBarrage) {
  Game game(campaign());
  std::vector<float> mix(2 * audio_.to_frames(kStep));
  std::set<const Barrage*> seen;
  std::size_t most = 0;
  int updates = 0;
  for (; game.wave_number() < std::ssize(game.campaign().waves) && updates < 200 * kUpdateRate; ++updates) {
    game.update(pilot(game));
    audio_.render(mix);
    for (const Bullet& bullet : game.field().newborn()) seen.insert(bullet.barrage);
    most = std::max(most, game.field().bullets().size());
    ASSERT_FALSE(game.is_over()) << "in wave " << game.wave_number();
  }
  EXPECT_THAT(updates / kUpdateRate, testing::AllOf(testing::Gt(100), testing::Lt(200)));
  EXPECT_THAT(seen, testing::UnorderedElementsAreArray(game.campaign().barrages()));
  EXPECT_GT(most, 1500);
  EXPECT_FALSE(game.take_fault());
}

}  // namespace
}  // namespace sori::stage::shooter
