#include "base/folder_memo.hpp"
#include "engine/banks/design.hpp"
#include "engine/banks/install.hpp"
#include "engine/banks/routing.hpp"
#include "engine/banks/score.hpp"
#include "engine/banks/watch.hpp"
#include "engine/core.hpp"
#include "sori/bank.hpp"

namespace sori {
namespace {

BankWatch& bank_watch_of(Engine& engine) {
  EngineCore& core = core_of(engine);
  const EngineCore::Lock lock(core);
  if (core.bank_watch == nullptr) core.bank_watch = std::make_shared<BankWatch>(engine);
  return *core.bank_watch;
}

}  // namespace

Result<Bank> load_bank(Engine& engine, std::string_view path, const BankOptions& options) {
  const std::shared_ptr<FileSystem> files = core_of(engine).config.files;
  auto read = read_bank_for(engine, path, *files);
  if (!read) return fail(read.error());
  const BankTable& table = **read;

  {
    const EngineCore::Lock lock(core_of(engine));
    core_of(engine).library.expect(table.sounds.size());
  }
  FolderMemo folders;
  Problems problems;
  const std::vector<Bus> buses = install_buses(engine, table, problems);
  const auto shared_buses = std::make_shared<const std::vector<Bus>>(buses);
  Bank bank;
  for (int i = 0; i < table.sound_ids.size(); ++i) {
    const SoundEntry& entry = table.sounds[i];
    const LoadOptions how{std::string(table.sound_ids[i]), entry.keys.hold, sound_settings(entry, buses)};
    // Loop points are in seconds, so a sound that has them must be opened to learn its rate.
    const bool read_now = options.read_audio || entry.keys.has_loop_points();
    const Result<Sound> sound = read_now ? load_entry(engine, entry, how) : engine.declare(entry.path, how);
    if (sound && *sound) {
      bank.sounds.push_back(*sound);
      const Result<> designed = install_design(engine, *sound, entry, shared_buses, read_now, options.watch);
      if (!designed) problems.add(entry.place.describe(), designed.error().message);
    } else {
      problems.add(entry.place.describe(),
                   sound ? "the engine refused this sound; does another bank have its id?" : sound.error().message);
    }
  }
  bank.zones = install_routing(engine, table.routing, buses, problems).zones;
  if (const auto checked = problems.result(); !checked) {
    unload_bank(engine, bank);
    return fail(checked.error());
  }

  remove_deleted_effects(engine, files->canonical(path), table.routing, buses);
  set_bus_volumes_and_limits(engine, table, buses);
  bank.score = install_score(engine, table, buses);
  const std::vector<Tag> tags = install_tags(engine, table);
  for (std::size_t i = 0; i < bank.sounds.size(); ++i) {
    for (const int tag : table.sounds[i].keys.tags) engine.add_to_tag(tags[tag], bank.sounds[i]);
    set_sound_sends(engine, bank.sounds[i], table.sounds[i], buses);
  }
  if (options.watch) bank.watch = bank_watch_of(engine).add({std::string(path), files, std::move(*read), bank});
  return bank;
}

void unload_bank(Engine& engine, const Bank& bank) {
  if (bank.watch != 0) return unload_bank(engine, bank_watch_of(engine).remove(bank.watch).value_or(Bank()));
  remove_score(engine, bank.score);
  for (const Sound sound : bank.sounds) engine.unload(sound);
  for (const Zone zone : bank.zones) engine.remove(zone);
}

}  // namespace sori
