#include "bank/reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <limits>

#include "bank/design/reader.hpp"
#include "bank/routing/keys.hpp"
#include "bank/score/keys.hpp"
#include "bank/words.hpp"
#include "sori/voice.hpp"

namespace sori {
namespace {

// The older list shape may leave the extension off a clip's name.
constexpr std::array kClipExtensions{".wav", ".ogg", ".mp3", ".flac", ".opus", ".aiff",
                                     ".aif", ".mod", ".xm",  ".s3m",  ".it"};

std::optional<std::string> find_listed_clip(JsonValue name, SourceFiles& files) {
  const auto text = name.text();
  auto path = text ? SourceFiles::resolve(*text, name) : std::nullopt;
  if (!path || files.check(*path)) return path;
  std::optional<std::string> found;
  for (const char* extension : kClipExtensions) {
    std::string candidate = *path + extension;
    if (!files.check(candidate)) continue;
    if (found) {
      name.problem(fmt::format("it could be {} or {}; add the extension", quote(*found), quote(candidate)));
      return found;
    }
    found = std::move(candidate);
  }
  if (!found) name.problem(files.check(*path).error().message + ", nor is there one with an audio extension added");
  return found;
}

void read_loop_keys(JsonFields& fields, PlayKeys& keys) {
  const JsonValue loop = fields["loop"];
  const JsonValue end = fields["loop_end"];
  keys.loop = loop.boolean();
  keys.loop_count = fields["loop_count"].integer(0, std::numeric_limits<int>::max());
  keys.loop_start = fields["loop_start"].number(0, kMaxFileSeconds);
  keys.loop_end = end.number(0, kMaxFileSeconds);
  if (keys.loop_end && *keys.loop_end <= keys.loop_start.value_or(0)) end.problem("it must be after the loop's start");
  if (!keys.loop && (keys.loop_count || keys.has_loop_points())) keys.loop = true;
}

Hold read_hold(JsonFields& fields) {
  const JsonValue stream = fields["stream"];
  const auto streamed = stream.boolean();
  const auto word = fields["hold"].choice(kHoldWords);
  if (!word) return !streamed ? Hold::kAuto : *streamed ? Hold::kStreamed : Hold::kDecoded;
  const auto hold = static_cast<Hold>(*word);
  if (streamed && *streamed != (hold == Hold::kStreamed)) stream.problem(R"(it contradicts "hold")");
  return hold;
}

}  // namespace

BankReader::BankReader(BankTable& table, SourceFiles& files, BusExists bus_exists)
    : table_(table), files_(files), bus_exists_(std::move(bus_exists)) {
  for (const std::string_view name : kBuiltinBusNames) {
    table_.bus_order.push_back(add_bus(name, table_.buses.empty() ? std::nullopt : std::optional(kMasterBus)));
  }
}

void BankReader::read(std::span<const JsonValue> banks, const LoadedNames& loaded) {
  if (banks.empty()) return;
  std::vector<JsonFields> files(banks.begin(), banks.end());
  std::vector<JsonValue> buses;
  for (JsonFields& fields : files) {
    fields.read_header();
    for (const JsonValue bus : fields["buses"].members()) {
      add_bus(bus.key(), {});
      buses.push_back(bus);
    }
  }
  for (const JsonValue bus : buses) read_bus(bus);
  for (JsonFields& fields : files) {
    const std::vector<JsonValue> sounds = fields["sounds"].members();
    if (table_.sounds.empty()) {
      table_.sounds.reserve(sounds.size());
      table_.sound_ids.reserve(sounds.size());
      files_.expect(sounds.size());
    }
    for (const JsonValue sound : sounds) read_sound(sound);
    for (const JsonValue sound : fields["bgmList"].items()) read_listed_sound(sound, kMusicBus);
    for (const JsonValue sound : fields["sfxList"].items()) read_listed_sound(sound, kSfxBus);
    read_zones(fields["zones"], table_.routing, *this);
  }
  read_score(files, table_, *this, files_, loaded);
  for (JsonFields& fields : files) fields.finish("a bank");
  if (!buses.empty()) order_buses(buses.front().problems());
  if (!buses.empty()) check_ducks(table_, buses.front().problems());
  // Buses of the game's own, which only sounds named, have no parent to wait for.
  for (auto bus = static_cast<int>(table_.bus_order.size()); bus < table_.bus_names.size(); ++bus) {
    table_.bus_order.push_back(bus);
  }
}

int BankReader::add_bus(std::string_view name, std::optional<int> parent) {
  const int bus = table_.bus_names.add(name);
  if (bus == std::ssize(table_.buses)) table_.buses.push_back({.parent = parent});
  return bus;
}

std::optional<int> BankReader::find_bus(std::string_view name, JsonValue where) {
  if (const auto bus = table_.bus_names.find(name)) return bus;
  if (bus_exists_ && bus_exists_(name)) return add_bus(name, {});
  where.problem(fmt::format("no bus named {}{}", quote(name), table_.bus_names.suggestion(name, where.problems())));
  return {};
}

std::optional<int> BankReader::find_bus(JsonValue name) {
  const auto text = name.text();
  return text ? find_bus(*text, name) : std::nullopt;
}

void BankReader::read_bus(JsonValue bus) {
  if (bus.key().empty()) bus.problem("a bus needs a name");
  JsonFields fields(bus);
  const JsonValue parent_key = fields["parent"];
  const auto parent = find_bus(parent_key);

  const int number = *table_.bus_names.find(bus.key());
  BusEntry& entry = table_.buses[number];
  entry.place = bus.place();
  if (parent && number == kMasterBus) {
    parent_key.problem(R"("master" is the top of the tree, and has no parent)");
  } else if (parent && entry.parent && parent != entry.parent) {
    parent_key.problem(fmt::format("{} is already under {}", quote(bus.key()), quote(table_.bus_names[*entry.parent])));
  } else if (parent) {
    entry.parent = parent;
  }
  if (const auto volume = fields["volume"].real(0, kMaxVolume)) entry.volume = volume;
  read_ducks(fields["duck"], number, table_.score, *this);
  if (const auto limit = read_limit(fields)) entry.limit = limit;
  read_bus_routing(fields, number, table_.routing, *this, files_);
  fields.finish("a bus");
}

void BankReader::order_buses(Problems& problems) {
  enum class Mark { kUnseen, kOnPath, kPlaced };
  std::vector<Mark> marks(table_.buses.size());
  table_.bus_order.clear();
  for (int first = 0; first < table_.bus_names.size(); ++first) {
    std::vector<int> path;
    std::optional<int> bus = first;
    for (; bus && marks[*bus] == Mark::kUnseen; bus = table_.buses[*bus].parent) {
      marks[*bus] = Mark::kOnPath;
      path.push_back(*bus);
    }
    if (bus && marks[*bus] == Mark::kOnPath) {
      std::string cycle;
      for (auto step = std::ranges::find(path, *bus); step != path.end(); ++step) {
        cycle += fmt::format("{} -> ", table_.bus_names[*step]);
      }
      cycle += table_.bus_names[*bus];
      problems.add(table_.buses[*bus].place.describe(), "the parents make a cycle: " + excerpt(cycle));
    }
    for (const int placed : path) marks[placed] = Mark::kPlaced;
    table_.bus_order.insert(table_.bus_order.end(), path.rbegin(), path.rend());
  }
}

PlayKeys BankReader::read_play_keys(JsonFields& fields) {
  PlayKeys keys;
  keys.volume = fields["volume"].real(0, kMaxVolume).value_or(1);
  keys.pitch = fields["pitch"].real(kMinPitch, kMaxPitch).value_or(1);
  keys.pan = fields["pan"].real(-1, 1);
  read_loop_keys(fields, keys);
  keys.from = fields["from"].number(-kMaxFade.count(), kMaxFileSeconds);
  keys.fade = fields["fade"].number(0, kMaxFade.count());
  keys.bus = find_bus(fields["bus"]);
  keys.priority = fields["priority"].integer(-kMaxPriority, kMaxPriority);
  keys.hold = read_hold(fields);
  for (const JsonValue tag : fields["tags"].one_or_many()) {
    if (const auto name = tag.text()) keys.tags.push_back(table_.tag_names.add(*name));
    if (keys.tags.size() <= kMaxTagsPerSound) continue;
    tag.problem(fmt::format("a sound can be in at most {} tags", kMaxTagsPerSound));
    break;
  }
  keys.sends = read_sends(fields["sends"], *this);
  keys.space = read_space_keys(fields);
  return keys;
}

void BankReader::read_sound(JsonValue sound) {
  if (sound.key().empty()) sound.problem("a sound needs an id");
  JsonFields fields(sound);
  SoundEntry entry{.keys = read_play_keys(fields), .overlap_gain = fields["overlap_gain"].real(0, 1)};
  read_design(sound, fields, entry, table_, *this, files_);
  entry.tempo = read_tempo(fields);
  fields.finish("a sound");
  add_sound(sound.key(), std::move(entry), sound);
}

void BankReader::read_listed_sound(JsonValue sound, int bus) {
  JsonFields fields(sound);
  const auto id = fields.required("id").text();
  SoundEntry entry{.path = find_listed_clip(fields.required("clipName"), files_).value_or(""),
                   .keys = read_play_keys(fields)};
  if (!entry.keys.bus) entry.keys.bus = bus;
  read_listed_design(sound, entry);
  entry.tempo = read_tempo(fields);
  fields.finish("a sound");
  if (id) add_sound(*id, std::move(entry), sound);
}

void BankReader::add_sound(std::string_view id, SoundEntry entry, JsonValue where) {
  entry.place = where.place();
  const int number = table_.sound_ids.add(id);
  if (number == std::ssize(table_.sounds)) {
    table_.sounds.push_back(std::move(entry));
    return;
  }
  const JsonPlace first = table_.sounds[number].place;
  const auto& nodes = first.document->nodes;
  const bool is_repeated_key = first.document == entry.place.document && !where.key().empty() &&
                               nodes[first.node].parent == nodes[entry.place.node].parent;
  if (!is_repeated_key) where.problem(fmt::format("the id {} is taken by {}", quote(id), first.describe()));
}

Result<std::unique_ptr<const BankTable>> read_bank_table(std::string_view path, FileSystem& files, BusExists bus_exists,
                                                         std::uint64_t seed, const LoadedNames& loaded) {
  auto table = std::make_unique<BankTable>();
  Problems problems;
  SourceFiles sources(files, table->documents, problems);
  sources.set_seed(seed);
  const JsonValue bank = sources.read_json(path);
  BankReader(*table, sources, std::move(bus_exists)).read({&bank, 1}, loaded);
  check_for_cycles(*table, problems);
  if (const auto checked = problems.result(); !checked) return fail(checked.error());
  return table;
}

}  // namespace sori
