#include "engine/banks/install.hpp"

#include "engine/banks/design.hpp"

namespace sori {

std::vector<Bus> install_buses(Engine& engine, const BankTable& table, Problems& problems) {
  std::vector<Bus> buses(table.buses.size());
  for (const int number : table.bus_order) {
    const BusEntry& entry = table.buses[number];
    buses[number] = engine.find_bus(table.bus_names[number]);
    if (entry.place.document == nullptr || (buses[number] && !entry.parent)) continue;
    const auto added = engine.add_bus(table.bus_names[number], entry.parent ? buses[*entry.parent] : Bus());
    if (added) {
      buses[number] = *added;
    } else {
      problems.add(entry.place.describe(), added.error().message);
    }
  }
  return buses;
}

void set_bus_volumes_and_limits(Engine& engine, const BankTable& table, const std::vector<Bus>& buses) {
  for (std::size_t i = 0; i < buses.size(); ++i) {
    if (table.buses[i].volume) engine.set_volume(buses[i], *table.buses[i].volume);
    if (table.buses[i].limit) set_instance_limit(engine, buses[i], *table.buses[i].limit);
  }
}

std::vector<Tag> install_tags(Engine& engine, const BankTable& table) {
  std::vector<Tag> tags(table.tag_names.size());
  for (int i = 0; i < table.tag_names.size(); ++i) tags[i] = engine.tag(table.tag_names[i]);
  return tags;
}

SoundSettings sound_settings(const SoundEntry& entry, const std::vector<Bus>& buses) {
  const PlayKeys& keys = entry.keys;
  SoundSettings settings{.volume = keys.volume,
                         .pitch = keys.pitch,
                         .pan = keys.pan.value_or(0),
                         .loop = keys.loop.value_or(false),
                         .loop_count = keys.loop_count.value_or(0),
                         .from = Seconds(keys.from.value_or(0)),
                         .fade = Seconds(keys.fade.value_or(0)),
                         .bus = keys.bus ? buses[*keys.bus] : Bus(),
                         .priority = keys.priority.value_or(0),
                         .overlap_gain = entry.overlap_gain,
                         .music_loops = keys.loop.value_or(true),
                         .tempo = entry.tempo};
  if (keys.space) keys.space->apply_to(settings);
  return settings;
}

Result<Sound> load_entry(Engine& engine, const SoundEntry& entry, const LoadOptions& options) {
  auto sound = engine.load(entry.path, options);
  if (!sound || !entry.keys.has_loop_points()) return sound;
  const auto region = loop_region(entry.keys, engine.info(*sound).value_or(ClipInfo()), {});
  if (!region) {
    engine.unload(*sound);
    return fail(region.error());
  }
  SoundSettings settings = options.settings;
  settings.loop_region = *region;
  engine.configure(*sound, settings);
  return sound;
}

}  // namespace sori
