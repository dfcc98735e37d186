#include "engine/timeline/effects.hpp"

#include <set>

#include "engine/banks/routing.hpp"
#include "engine/core.hpp"

namespace sori {

TimelineEffects::TimelineEffects(Engine& engine, const TimelineTable& table, const std::vector<Bus>& buses,
                                 Problems& problems)
    : engine_(engine),
      table_(table),
      buses_(buses),
      handles_(install_routing(engine, table.bank.routing, buses, problems).effects) {
  handles_.resize(table.bank.routing.effects.size() + table.added_effects.size());
  // All else about an effect was checked as it was read.
  const Config& config = core_of(engine).config;
  std::set<std::string_view> tried;
  for (const EffectEntry& entry : table.added_effects) {
    if (entry.effect.file.empty() || !tried.insert(entry.effect.file).second) continue;
    if (const auto made = make_effect(entry.effect, config.files.get(), config.codecs); !made) {
      problems.add(entry.place.describe(), made.error().message);
    }
  }
}

Result<> TimelineEffects::post(const Cue& cue, Frame at) {
  const EffectCue& change = table_.effect_cues[cue.detail];
  EffectId& handle = handles_[change.effect];
  const Seconds fade(cue.fade);
  if (change.verb == EffectCue::Verb::kAdd) {
    const EffectEntry& entry = table_.effect(change.effect);
    EffectOptions options = effect_options(entry, buses_);
    if (change.before) options.position = position_of(engine_, buses_[entry.bus], handles_[*change.before]);
    options.fade = fade;
    options.at = at;
    const auto added = engine_.add_effect(buses_[entry.bus], entry.effect, options);
    if (!added) return fail(cue.place.describe() + ": " + added.error().message);
    handle = *added;
  }
  if (change.verb == EffectCue::Verb::kRemove) engine_.remove_effect(handle, fade, at);
  for (const auto& [name, value] : change.values) engine_.set_effect(handle, name, value, fade, at);
  if (change.bypass) *change.bypass ? engine_.bypass(handle, fade, at) : engine_.engage(handle, fade, at);
  return {};
}

}  // namespace sori
