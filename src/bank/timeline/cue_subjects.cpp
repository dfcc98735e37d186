#include "bank/timeline/cue_subjects.hpp"

#include <fmt/core.h>

#include "bank/words.hpp"

namespace sori {
namespace {

using SubjectKind = Cue::Subject::Kind;

constexpr std::string_view kEmitterPrefix = "emitter:";
constexpr std::string_view kListenerPrefix = "listener:";

bool has_target_prefix(std::string_view text) {
  return text.starts_with(kSoundPrefix) || text.starts_with(kTagPrefix) || text.starts_with(kBusPrefix);
}

}  // namespace

std::optional<Cue::Subject> CueSubjects::source(JsonValue value) {
  const auto text = value.text();
  if (!text) return {};
  return text->starts_with(kTagPrefix) ? tag(value) : sound(value);
}

std::optional<Cue::Subject> CueSubjects::sound(JsonValue value) {
  const auto text = value.text();
  if (!text) return {};
  const std::string_view name = without_prefix(*text, kSoundPrefix);
  BankTable& bank = table_.bank;
  if (const auto id = bank.sound_ids.find(name)) return Cue::Subject{SubjectKind::kSound, *id};
  if (const auto known = by_spelling_.find(name); known != by_spelling_.end()) {
    return Cue::Subject{SubjectKind::kSound, known->second};
  }

  const auto path = SourceFiles::resolve(name, value);
  if (!path) return {};
  if (const Result<>& found = files_.check(*path); !found) {
    const std::string hint = bank.sound_ids.suggestion(name, value.problems());
    const bool looks_like_a_file = hint.empty() && name.find_first_of("./\\") != std::string_view::npos;
    value.problem(looks_like_a_file
                      ? found.error().message
                      : fmt::format("no sound has the id {}, and no file has that name{}", quote(name), hint));
    return {};
  }
  const auto [entry, is_new] = by_file_.try_emplace(files_.canonical(*path), static_cast<int>(bank.sounds.size()));
  if (is_new) bank.sounds.push_back({.path = *path, .place = value.place()});
  by_spelling_.emplace(name, entry->second);
  return Cue::Subject{SubjectKind::kSound, entry->second};
}

std::optional<Cue::Subject> CueSubjects::tag(JsonValue value) {
  const auto text = value.text();
  if (!text) return {};
  const std::string_view name = without_prefix(*text, kTagPrefix);
  const NameTable& tags = table_.bank.tag_names;
  if (const auto number = tags.find(name)) return Cue::Subject{SubjectKind::kTag, *number};
  value.problem(fmt::format("no sound has the tag {}{}", quote(name), tags.suggestion(name, value.problems())));
  return {};
}

std::optional<Cue::Subject> CueSubjects::voice(JsonValue value) {
  const auto name = value.text();
  if (!name) return {};
  if (const auto number = table_.voice_names.find(*name)) return Cue::Subject{SubjectKind::kName, *number};

  const auto meant = [&](std::string_view prefix) {
    return fmt::format(" (did you mean {}?)", quote(fmt::format("{}{}", prefix, *name)));
  };
  const BankTable& bank = table_.bank;
  if (name->starts_with("parameter:")) {
    value.problem(R"(a parameter can only be changed, with "set" and a "value")");
  } else if (has_target_prefix(*name)) {
    value.problem(R"(this takes one voice: a name that a play cue gives with "as")");
  } else {
    const std::string hint = bank.sound_ids.find(*name) || by_spelling_.contains(*name) ? meant(kSoundPrefix)
                             : bank.bus_names.find(*name)                               ? meant(kBusPrefix)
                             : bank.tag_names.find(*name)                               ? meant(kTagPrefix)
                                                          : table_.voice_names.suggestion(*name, value.problems());
    value.problem(fmt::format(R"(no play cue gives the name {} with "as"{})", quote(*name), hint));
  }
  return {};
}

const std::vector<int>* CueSubjects::bank_sounds_of_file(std::string_view name, JsonValue where) {
  const BankTable& bank = table_.bank;
  if (bank.sound_ids.find(name) || by_spelling_.contains(name)) return nullptr;
  if (bank_by_file_.empty()) {
    for (int i = 0; i < bank.sound_ids.size(); ++i) bank_by_file_[files_.canonical(bank.sounds[i].path)].push_back(i);
  }
  // A bad path is reported once, by sound().
  Problems ignored;
  const std::string file = files_.canonical(SourceFiles::resolve(name, {where.place(), ignored}).value_or(""));
  const auto found = bank_by_file_.find(file);
  return found == bank_by_file_.end() || by_file_.contains(file) ? nullptr : &found->second;
}

std::vector<Cue::Subject> CueSubjects::targets(JsonValue value) {
  const auto text = value.text();
  if (!text) return {};
  std::vector<Cue::Subject> subjects;
  // A voice may be given any of these names, and then it wins.
  const bool is_placed = *text == "listener" || *text == "output" || text->starts_with(kEmitterPrefix) ||
                         text->starts_with(kListenerPrefix);
  if (is_placed && !table_.voice_names.find(*text)) {
    if (const auto subject = placed(*text, value)) subjects.push_back(*subject);
    return subjects;
  }
  if (text->starts_with(kBusPrefix)) {
    const auto bus = bank_.find_bus(without_prefix(*text, kBusPrefix), value);
    if (bus) subjects.push_back({SubjectKind::kBus, *bus});
    return subjects;
  }
  if (text->starts_with(kSoundPrefix)) {
    if (const auto* sounds = bank_sounds_of_file(without_prefix(*text, kSoundPrefix), value)) {
      for (const int number : *sounds) subjects.push_back({SubjectKind::kSound, number});
      return subjects;
    }
  }
  if (const auto subject = has_target_prefix(*text) ? source(value) : voice(value)) subjects.push_back(*subject);
  return subjects;
}

std::optional<Cue::Subject> CueSubjects::placed(std::string_view text, JsonValue value) {
  if (text == "output") return Cue::Subject{SubjectKind::kOutput};
  if (text.starts_with(kEmitterPrefix)) {
    const std::string_view name = without_prefix(text, kEmitterPrefix);
    if (const auto number = table_.emitter_names.find(name)) return Cue::Subject{SubjectKind::kEmitter, *number};
    value.problem(fmt::format("no play cue uses the emitter {}{}", quote(name),
                              table_.emitter_names.suggestion(name, value.problems())));
    return {};
  }
  const int count = table_.world.listeners.value_or(1);
  for (int i = 0; i < count; ++i) {
    if (text == "listener" || text == fmt::format("{}{}", kListenerPrefix, i))
      return Cue::Subject{SubjectKind::kListener, i};
  }
  value.problem(fmt::format(R"(listeners are numbered from 0 to {}; "listeners" in "engine" gives more)", count - 1));
  return {};
}

std::optional<int> CueSubjects::add_emitter(JsonValue value) {
  const auto name = value.text();
  if (!name) return {};
  return table_.emitter_names.add(without_prefix(*name, kEmitterPrefix));
}

std::optional<int> CueSubjects::add_voice_name(JsonValue value) {
  const auto name = value.text();
  if (!name) return {};
  if (has_target_prefix(*name)) value.problem(R"(a name cannot start with "sound:", "tag:" or "bus:")");
  return table_.voice_names.add(*name);
}

std::optional<int> CueSubjects::add_tag(JsonValue value) {
  const auto name = value.text();
  if (!name) return {};
  return table_.bank.tag_names.add(without_prefix(*name, kTagPrefix));
}

}  // namespace sori
