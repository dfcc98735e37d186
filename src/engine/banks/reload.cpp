#include "engine/banks/reload.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bank/reader.hpp"
#include "engine/banks/audio_reload.hpp"
#include "engine/banks/design.hpp"
#include "engine/banks/install.hpp"
#include "engine/banks/routing.hpp"
#include "engine/banks/score.hpp"
#include "engine/core.hpp"

namespace sori {
namespace {

bool reads_the_same(JsonPlace a, JsonPlace b) {
  if (a.document == nullptr || b.document == nullptr) return a.document == b.document;
  const auto nodes_of = [](JsonPlace place) {
    return std::span(place.document->nodes).subspan(place.node, place.document->nodes[place.node].end - place.node);
  };
  return std::ranges::equal(nodes_of(a), nodes_of(b), [&](const JsonDocument::Node& x, const JsonDocument::Node& y) {
    return x.type == y.type && x.end - a.node == y.end - b.node && x.number == y.number && x.whole == y.whole &&
           a.document->view(x.key) == b.document->view(y.key) && a.document->view(x.text) == b.document->view(y.text);
  });
}

// One edit of a bank. What was not edited is left alone, so that what the game has set since still holds.
class BankEdit {
 public:
  BankEdit(Engine& engine, const LiveBank& before, const BankTable& table)
      : engine_(engine), before_(before), old_(*before.table), table_(table) {}

  Result<Bank> make() {
    buses_ = std::make_shared<const std::vector<Bus>>(install_buses(engine_, table_, problems_));
    for (int i = 0; i < table_.sound_ids.size(); ++i) prepare_sound(i);
    if (problems_.count() == 0) change_routing();
    const Result<> outcome = problems_.result();
    if (outcome) {
      change_buses();
      for (const Change& change : changes_) change_sound(change);
      change_score();
    }
    for (const Change& change : changes_) {
      if (!outcome && change.old == nullptr) engine_.unload(change.sound);
      engine_.unload(change.trial);
    }
    if (!outcome) return fail(outcome.error());
    for (int i = 0; i < old_.sound_ids.size(); ++i) {
      if (!table_.sound_ids.find(old_.sound_ids[i])) engine_.unload(before_.installed.sounds[i]);
    }
    return std::move(bank_);
  }

 private:
  struct Change {
    const SoundEntry* entry;
    /// Null for a sound that is new.
    const SoundEntry* old;
    Sound sound;
    /// A sound made just as the entry says, which proves that its files can be read, and holds their audio meanwhile.
    Sound trial;
  };

  void prepare_sound(int number) {
    const SoundEntry& entry = table_.sounds[number];
    const std::string id(table_.sound_ids[number]);
    const auto known = old_.sound_ids.find(id);
    Change change{&entry, known ? &old_.sounds[*known] : nullptr, known ? before_.installed.sounds[*known] : Sound()};
    LoadOptions options{id, entry.keys.hold, sound_settings(entry, *buses_)};
    if (!known && !engine_.find_sound(id)) change.sound = engine_.declare(entry.path, options);
    bank_.sounds.push_back(change.sound);
    if (!change.sound) return problems_.add(entry.place.describe(), "another bank has this id");
    if (known && reads_the_same(change.old->place, entry.place)) return;
    options.id.push_back('\0');
    const Result<> tried = load_entry(engine_, entry, options).and_then([&](Sound trial) {
      change.trial = trial;
      return install_design(engine_, trial, entry, buses_, true);
    });
    if (!tried) problems_.add(entry.place.describe(), tried.error().message);
    changes_.push_back(change);
  }

  Bus old_bus(int number) const { return engine_.find_bus(old_.bus_names[number]); }

  // The entry of the same name in the other table.
  static BusEntry counterpart(const BankTable& from, int bus, const BankTable& to) {
    const auto found = to.bus_names.find(from.bus_names[bus]);
    return found ? to.buses[*found] : BusEntry();
  }

  bool bus_differs(int bus) const {
    return !reads_the_same(table_.buses[bus].place, counterpart(table_, bus, old_).place);
  }

  bool effects_differ(int bus) const {
    const auto chain_in = [&](const BankTable& table) {
      std::vector<const EffectEntry*> chain;
      for (const EffectEntry& effect : table.routing.effects) {
        if (table.bus_names[effect.bus] == table_.bus_names[bus]) chain.push_back(&effect);
      }
      return chain;
    };
    return !std::ranges::equal(chain_in(old_), chain_in(table_), [&](const EffectEntry* a, const EffectEntry* b) {
      return reads_the_same(a->place, b->place) && !before_.edited_effect_files.contains(b->effect.file);
    });
  }

  void change_routing() {
    RoutingTable routing = table_.routing;
    std::erase_if(routing.effects, [&](const EffectEntry& effect) { return !effects_differ(effect.bus); });
    std::erase_if(routing.sends, [&](const BusSendEntry& send) { return !bus_differs(send.from); });
    bank_.zones = install_routing(engine_, routing, *buses_, problems_).zones;
    if (problems_.count() > 0) return;
    remove_deleted_effects(engine_, before_.files->canonical(before_.path), table_.routing, *buses_);
    for (const Zone zone : before_.installed.zones) engine_.remove(zone);
    for (const BusSendEntry& old : old_.routing.sends) {
      const bool stays = std::ranges::any_of(table_.routing.sends, [&](const BusSendEntry& send) {
        return (*buses_)[send.from] == old_bus(old.from) && (*buses_)[send.send.bus] == old_bus(old.send.bus);
      });
      if (!stays) static_cast<void>(engine_.set_send(old_bus(old.from), old_bus(old.send.bus), 0));
    }
  }

  void change_buses() {
    const auto change = [&](Bus bus, const BusEntry& old, const BusEntry& entry) {
      if (old.volume != entry.volume) engine_.set_volume(bus, entry.volume.value_or(1));
      if (old.limit || entry.limit) set_instance_limit(engine_, bus, entry.limit.value_or(InstanceLimit()));
    };
    for (int i = 0; i < table_.bus_names.size(); ++i)
      change((*buses_)[i], counterpart(table_, i, old_), table_.buses[i]);
    for (int i = 0; i < old_.bus_names.size(); ++i) {
      if (!table_.bus_names.find(old_.bus_names[i])) change(old_bus(i), old_.buses[i], {});
    }
  }

  void change_score() {
    for (const DuckEntry& old : old_.score.ducks) {
      const bool stays = std::ranges::any_of(table_.score.ducks, [&](const DuckEntry& duck) {
        return (*buses_)[duck.bus] == old_bus(old.bus) && (*buses_)[duck.by] == old_bus(old.by);
      });
      if (stays) continue;
      static_cast<void>(engine_.set_duck(old_bus(old.bus), {old_bus(old.by), 1, old.duck.attack, old.duck.release}));
    }
    bank_.score = install_score(engine_, table_, *buses_, before_.installed.score);
  }

  void change_sound(const Change& change) {
    const auto& [entry, old, sound, trial] = change;
    // The trial has its files in memory, so this cannot fail.
    take_over_sound(core_of(engine_), sound, trial,
                    make_chooser(engine_, sound, *entry, buses_, true).value_or(nullptr));

    const Batch together = engine_.batch();
    set_instance_limit(engine_, sound, entry->limit);
    if (old != nullptr) {
      for (const int tag : old->keys.tags) engine_.remove_from_tag(engine_.tag(old_.tag_names[tag]), sound);
      for (const SendEntry& send : old->keys.sends) static_cast<void>(engine_.set_send(sound, old_bus(send.bus), 0));
    }
    for (const int tag : entry->keys.tags) engine_.add_to_tag(engine_.tag(table_.tag_names[tag]), sound);
    set_sound_sends(engine_, sound, *entry, *buses_);
  }

  Engine& engine_;
  const LiveBank& before_;
  const BankTable& old_;
  const BankTable& table_;
  Problems problems_;
  SharedBuses buses_;
  std::vector<Change> changes_;
  Bank bank_;
};

}  // namespace

Result<std::unique_ptr<const BankTable>> read_bank_for(Engine& engine, std::string_view path, FileSystem& files,
                                                       const BankTable* before) {
  const auto has_bus = [&](std::string_view name) { return static_cast<bool>(engine.find_bus(name)); };
  return read_bank_table(path, files, has_bus, core_of(engine).config.seed, loaded_names(engine, before));
}

Result<> reload_bank(Engine& engine, LiveBank& bank) {
  auto table = read_bank_for(engine, bank.path, *bank.files, bank.table.get());
  if (!table) return fail(table.error());
  Result<Bank> edited = BankEdit(engine, bank, **table).make();
  if (!edited) return fail(edited.error());
  bank.installed = std::move(*edited);
  bank.table = std::move(*table);
  bank.edited_effect_files.clear();
  return {};
}

}  // namespace sori
