#include "bank/timeline/effect_cues.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "bank/routing/keys.hpp"
#include "bank/words.hpp"

namespace sori {

int EffectCueReader::gather(EffectCue::Verb verb, double at, JsonValue subject, JsonFields& fields) {
  const auto number = static_cast<int>(table_.effect_cues.size());
  table_.effect_cues.push_back({.verb = verb});
  gathered_.push_back({at, number, subject, std::exchange(fields, JsonFields(JsonValue()))});
  return number;
}

void EffectCueReader::read_gathered() {
  const std::vector<EffectEntry>& from_bank = table_.bank.routing.effects;
  for (int i = 0; i < std::ssize(from_bank); ++i) chains_[from_bank[i].bus].push_back(i);
  std::ranges::stable_sort(gathered_, {}, &Gathered::at);
  for (Gathered& cue : gathered_) {
    table_.effect_cues[cue.number].verb == EffectCue::Verb::kAdd ? read_add(cue) : read_change(cue);
  }
}

std::optional<int> EffectCueReader::find_in(int bus, std::string_view name) {
  for (const int effect : chains_[bus]) {
    if (table_.effect(effect).name == name) return effect;
  }
  return {};
}

std::optional<int> EffectCueReader::find_effect(JsonValue subject) {
  const auto text = subject.text();
  if (!text) return {};
  const std::size_t slash = text->rfind('/');
  if (slash == std::string_view::npos) {
    subject.problem(R"(give the bus and the effect's name, such as "cave/reverb")");
    return {};
  }
  const auto bus = bank_.find_bus(without_prefix(text->substr(0, slash), kBusPrefix), subject);
  const std::string_view name = text->substr(slash + 1);
  if (!bus) return {};
  if (const auto effect = find_in(*bus, name)) return effect;
  const auto name_of = [&](int effect) -> std::string_view { return table_.effect(effect).name; };
  std::string hint = subject.problems().suggestion(name, chains_[*bus], name_of);
  if (hint.empty()) {
    for (const int effect : chains_[*bus]) hint += (hint.empty() ? "; it has " : ", ") + quote(name_of(effect));
  }
  subject.problem(fmt::format("bus {} has no effect named {} at that time{}", quote(table_.bank.bus_names[*bus]),
                              quote(name), hint));
  return {};
}

void EffectCueReader::read_add(Gathered& cue) {
  const auto text = cue.subject.text();
  const auto bus = text ? bank_.find_bus(without_prefix(*text, kBusPrefix), cue.subject) : std::nullopt;
  if (!bus) return;
  std::vector<int>& chain = chains_[*bus];
  const auto size = static_cast<int>(chain.size());
  const int position = cue.fields["position"].integer(0, size).value_or(size);
  std::optional<EffectEntry> entry = read_effect(cue.fields, bank_, files_);
  if (!entry) return;
  entry->bus = *bus;
  entry->place = cue.subject.place();
  if (entry->name.empty()) entry->name = entry->effect.type;
  if (find_in(*bus, entry->name)) {
    return cue.subject.problem(fmt::format(
        R"(the bus has an effect named {} at that time; give this one another "name")", quote(entry->name)));
  }
  if (size == kMaxEffectsPerBus) return cue.subject.problem(fmt::format("a bus has at most {} effects", size));

  EffectCue& added = table_.effect_cues[cue.number];
  added.effect = static_cast<int>(table_.bank.routing.effects.size() + table_.added_effects.size());
  if (position < size) added.before = chain[position];
  chain.insert(chain.begin() + position, added.effect);
  table_.added_effects.push_back(std::move(*entry));
}

void EffectCueReader::read_change(Gathered& cue) {
  const auto effect = find_effect(cue.subject);
  if (!effect) return;
  const EffectEntry& entry = table_.effect(*effect);
  EffectCue& change = table_.effect_cues[cue.number];
  change.effect = *effect;
  if (change.verb == EffectCue::Verb::kRemove) {
    std::erase(chains_[entry.bus], *effect);
    return cue.fields.finish(R"(a "remove_effect" cue)");
  }
  const std::size_t problems_before = cue.subject.problems().count();
  change.values = read_effect_values(cue.fields, *find_effect_type(entry.effect.type));
  change.bypass = cue.fields["bypass"].boolean();
  cue.fields.finish(fmt::format(R"(a "set_effect" cue for type "{}")", entry.effect.type));
  if (change.values.empty() && !change.bypass && cue.subject.problems().count() == problems_before) {
    cue.subject.problem(R"(it sets nothing; give "bypass" or a parameter)");
  }
}

}  // namespace sori
