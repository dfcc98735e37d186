#include "engine/timeline/sounds.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/banks/install.hpp"
#include "engine/banks/routing.hpp"
#include "engine/core.hpp"

namespace sori {
namespace {

// For each sound that a cue may play, how the first cue that says so wants it held.
std::vector<std::optional<Hold>> find_played_sounds(const TimelineTable& table) {
  std::vector<std::optional<Hold>> sounds(table.bank.sounds.size());
  std::vector<std::optional<Hold>> tags(table.bank.tag_names.size());
  const auto want = [](std::optional<Hold>& wanted, std::optional<Hold> hold) {
    if (hold && wanted.value_or(Hold::kAuto) == Hold::kAuto) wanted = hold;
  };
  for (const Cue& cue : table.cues) {
    if (cue.verb != Cue::Verb::kPlay) continue;
    const bool is_tag = cue.subject.kind == Cue::Subject::Kind::kTag;
    want((is_tag ? tags : sounds)[cue.subject.number], table.plays[cue.detail].keys.hold);
  }
  for (const MusicCue& cue : table.music_cues) {
    const Hold hold = cue.play ? table.plays[*cue.play].keys.hold : Hold::kAuto;
    for (const int sound : table.bank.score.sounds_of(cue.music)) want(sounds[sound], hold);
    if (cue.bridge) want(sounds[*cue.bridge], Hold::kAuto);
  }
  for (const Cue& cue : table.cues) {
    if (cue.verb == Cue::Verb::kAddToTag) want(sounds[cue.subject.number], tags[cue.detail]);
  }
  for (std::size_t i = 0; i < sounds.size(); ++i) {
    for (const int tag : table.bank.sounds[i].keys.tags) want(sounds[i], tags[tag]);
  }
  return sounds;
}

}  // namespace

TimelineSounds::TimelineSounds(Engine& engine, const TimelineTable& table, Problems& problems)
    : engine_(engine),
      table_(table),
      buses_(install_buses(engine, table.bank, problems)),
      tags_(install_tags(engine, table.bank)),
      members_(tags_.size()),
      sounds_(table.bank.sounds.size()) {
  set_bus_volumes_and_limits(engine, table.bank, buses_);
  const std::vector<std::optional<Hold>> played = find_played_sounds(table);
  for (int i = 0; i < std::ssize(sounds_); ++i) {
    const SoundEntry& entry = table.bank.sounds[i];
    Held& sound = sounds_[i];
    const bool is_in_bank = i < table.bank.sound_ids.size();
    const Hold asked = played[i].value_or(Hold::kAuto);
    sound.loads = is_in_bank ? 1 : 0;
    sound.options = {.id = std::string(is_in_bank ? table.bank.sound_ids[i] : ""),
                     .hold = asked == Hold::kAuto ? entry.keys.hold : asked,
                     .settings = sound_settings(entry, buses_)};
    if (!played[i]) {
      sound.handle = engine.declare(entry.path, sound.options);
    } else if (const auto loaded = load_entry(engine, entry, sound.options)) {
      sound.handle = *loaded;
      sound.clip = engine.info(*loaded).value_or(ClipInfo());
      sound.options.settings = engine.settings(*loaded);
    } else {
      problems.add(entry.place.describe(), loaded.error().message);
      continue;
    }
    if (const auto designed = install_design(engine, sound.handle, entry, shared_buses_, played[i].has_value());
        !designed) {
      problems.add(entry.place.describe(), designed.error().message);
    }
    for (const int tag : entry.keys.tags) add_to_tag(tag, i, kNow);
    set_sound_sends(engine, sound.handle, entry, buses_);
  }
}

Target TimelineSounds::target(Cue::Subject subject) const {
  if (subject.kind == Cue::Subject::Kind::kBus) return buses_[subject.number];
  if (subject.kind == Cue::Subject::Kind::kTag) return tags_[subject.number];
  return sounds_[subject.number].handle;
}

std::vector<int> TimelineSounds::members(Cue::Subject subject) const {
  if (subject.kind != Cue::Subject::Kind::kTag) return {subject.number};
  return {members_[subject.number].begin(), members_[subject.number].end()};
}

Sound TimelineSounds::use(int sound) {
  if (sounds_[sound].loads == 0) load(sound);
  return sounds_[sound].handle;
}

void TimelineSounds::load(int sound) {
  ++sounds_[sound].loads;
  engine_.preload(sounds_[sound].handle);
}

// Engine::unload takes no frame, so the voices get a timed stop and the sound is freed afterwards. A later load must
// not inherit its volume, mute or pause, and so gets a sound of its own, which shares the audio while both are there.
void TimelineSounds::unload(int sound, Frame at) {
  Held& held = sounds_[sound];
  if (held.loads == 0 || --held.loads > 0) return;
  engine_.stop(held.handle, kDeclick, at);
  retired_.push_back({held.handle, at + engine_.to_frames(10 * kDeclick)});

  const std::string& path = table_.bank.sounds[sound].path;
  {
    EngineCore& core = core_of(engine_);
    const EngineCore::Lock lock(core);
    // A stop spares a playlist's next piece, which has yet to begin.
    core.dispatcher.send({.verb = Verb::kUnload, .target = held.handle, .at = at});
    // Playlists and scenes go by the id, so the new sound takes it over.
    core.library.rename(held.handle, fmt::format("{} (unload {})", path, ++reloads_));
  }
  held.handle = engine_.declare(path, held.options);
  // Its files were declared once before, so this cannot fail.
  static_cast<void>(install_design(engine_, held.handle, table_.bank.sounds[sound], shared_buses_, false));
  set_sound_sends(engine_, held.handle, table_.bank.sounds[sound], buses_);
  if (held.tags.empty()) return;
  const Batch batch = engine_.batch(at);
  for (const int tag : held.tags) engine_.add_to_tag(tags_[tag], held.handle);
}

void TimelineSounds::add_to_tag(int tag, int sound, Frame at) {
  if (!members_[tag].insert(sound).second) return;
  sounds_[sound].tags.insert(tag);
  const Batch batch = engine_.batch(at);
  engine_.add_to_tag(tags_[tag], sounds_[sound].handle);
}

void TimelineSounds::remove_from_tag(int tag, int sound, Frame at) {
  if (members_[tag].erase(sound) == 0) return;
  sounds_[sound].tags.erase(tag);
  const Batch batch = engine_.batch(at);
  engine_.remove_from_tag(tags_[tag], sounds_[sound].handle);
}

void TimelineSounds::release(Frame now) {
  for (; !retired_.empty() && retired_.front().free_at <= now; retired_.pop_front()) {
    engine_.unload(retired_.front().handle);
  }
}

}  // namespace sori
