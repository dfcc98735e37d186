#include "stage/shooter/campaign.hpp"

#include <algorithm>
#include <optional>

#include "stage/units/paths.hpp"

namespace sori::stage::shooter {
namespace {

/// Enemies that fly one pattern, one after another.
struct Squad {
  std::shared_ptr<const EnemyType> type;
  std::string pattern;
  /// In updates: when the first comes, and the time between them.
  int at = 0;
  int count = 1;
  int gap = 0;
  /// How far the first is moved to the right, and each from the one before.
  float x = 0;
  float spacing = 0;
  bool mirrored = false;
};

constexpr bool kMirrored = true;

/// Loads by short names and keeps the first error, so that the waves read as a table.
class Loader {
 public:
  Loader(Engine& audio, std::string folder) : audio_(audio), folder_(std::move(folder)) {}

  std::shared_ptr<const UnitType> unit(const std::string& name) {
    return keep(UnitType::load(audio_, folder_ + "/units/" + name + ".unit"));
  }

  std::shared_ptr<const Barrage> barrage(const std::string& name) {
    return keep(read_barrage(folder_ + "/barrages/" + name + ".xml"));
  }

  Wave wave(std::string title, const std::vector<Squad>& squads) {
    Wave wave{std::move(title)};
    for (const Squad& squad : squads) {
      Pattern pattern = keep(read_pattern(folder_ + "/patterns/" + squad.pattern + ".usp"));
      if (error_) break;
      for (Waypoint& waypoint : pattern.waypoints) waypoint.place.x *= squad.mirrored ? -1 : 1;
      const auto route = std::make_shared<Route>(pattern, squad.type->unit->design().speed);
      for (int i = 0; i < squad.count; ++i) {
        const Place origin{squad.x + squad.spacing * static_cast<float>(i), 0};
        wave.arrivals.push_back({squad.at + i * squad.gap, squad.type, origin, route});
      }
    }
    return wave;
  }

  template <class T>
  T keep(Result<T> loaded) {
    if (!loaded && !error_) error_ = loaded.error();
    return std::move(loaded).value_or(T{});
  }

  Result<Campaign> finish(Campaign campaign) const {
    if (error_) return fail(*error_);
    return campaign;
  }

 private:
  Engine& audio_;
  std::string folder_;
  std::optional<Error> error_;
};

std::shared_ptr<const EnemyType> enemy(EnemyType type) { return std::make_shared<EnemyType>(std::move(type)); }

template <class T>
void add_once(std::vector<const T*>& list, const std::shared_ptr<const T>& item) {
  if (std::ranges::find(list, item.get()) == list.end()) list.push_back(item.get());
}

}  // namespace

Result<Campaign> load_campaign(Engine& audio, const std::string& folder) {
  Loader load(audio, folder);
  const auto drone = enemy({load.unit("drone"), {load.barrage("drone")}, 5, 20, 100});
  const auto lancer = enemy({load.unit("lancer"), {load.barrage("lancer")}, 45, 26, 500});
  const auto miner = enemy({load.unit("miner"), {load.barrage("miner")}, 150, 32, 1200});
  const auto spinner = enemy({load.unit("spinner"), {load.barrage("spinner")}, 220, 34, 1500});
  const auto boss =
      enemy({load.unit("boss"), {load.barrage("bloom"), load.barrage("hunt"), load.barrage("nova")}, 2700, 70, 30'000});

  const std::vector<Wave> waves{
      load.wave("Overture", {{spinner, "hover", 0, 2, 0, -260, 520},
                             {drone, "swoop", 90, 7, 18},
                             {drone, "swoop", 330, 7, 18, 0, 0, kMirrored},
                             {drone, "zigzag", 560, 6, 20}}),
      load.wave("Staccato", {{lancer, "dive", 0, 5, 50, -360, 180},
                             {drone, "zigzag", 200, 8, 16, 0, 0, kMirrored},
                             {lancer, "dive", 420, 4, 50, 270, -180},
                             {drone, "swoop", 600, 8, 16}}),
      load.wave("Ostinato", {{miner, "hover", 0, 3, 45, -320, 320},
                             {drone, "swoop", 180, 8, 16, 0, 0, kMirrored},
                             {drone, "swoop", 420, 8, 16}}),
      load.wave("Crescendo", {{spinner, "hover", 0, 3, 40, -330, 330},
                              {lancer, "dive", 240, 2, 0, -165, 330},
                              {drone, "zigzag", 360, 8, 16},
                              {miner, "hover", 600, 2, 0, -165, 330},
                              {drone, "swoop", 720, 10, 14, 0, 0, kMirrored}}),
      {"The Conductor", {{.type = boss}}, true},
  };
  return load.finish({load.unit("ship"), waves});
}

Result<Campaign> load_practice(Engine& audio, const std::string& folder, const std::string& bulletml) {
  Loader load(audio, folder);
  const auto boss = enemy({load.unit("boss"), {load.keep(read_barrage(bulletml))}, 1, 70});
  const auto still = std::make_shared<Route>(Pattern{}, kDefaultSpeed);
  const Wave wave{file_name(bulletml), {{0, boss, {0, -170}, still}}, true};
  return load.finish({load.unit("ship"), {wave}, true});
}

std::vector<const Barrage*> Campaign::barrages() const {
  std::vector<const Barrage*> all;
  for (const Wave& wave : waves) {
    for (const Arrival& arrival : wave.arrivals) {
      for (const auto& barrage : arrival.type->barrages) add_once(all, barrage);
    }
  }
  return all;
}

std::vector<const UnitType*> Campaign::units() const {
  std::vector<const UnitType*> all{ship.get()};
  for (const Wave& wave : waves) {
    for (const Arrival& arrival : wave.arrivals) add_once(all, arrival.type->unit);
  }
  return all;
}

}  // namespace sori::stage::shooter
