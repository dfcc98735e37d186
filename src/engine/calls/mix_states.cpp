// Engine: ducking, snapshots and scenes.

#include "engine/music/mix_states.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "bank/score/table.hpp"
#include "bank/words.hpp"
#include "engine/calls/admission.hpp"
#include "engine/music/snapshots.hpp"

namespace sori {
namespace {

constexpr Range kDuckVolumeRange{"volume", 0, 1};

Result<> check_fade(std::optional<Seconds> fade) {
  if (fade && !kFadeRange.holds(fade->count())) return fail(kFadeRange.complaint(fade->count()));
  return {};
}

Result<> switch_snapshot(EngineCore& core, std::string_view name, bool on, std::optional<Seconds> fade, Frame at) {
  if (auto checked = check_fade(fade); !checked) return checked;
  const EngineCore::Lock lock(core);
  const auto named = core.mix_states->snapshots.find(name);
  if (named == core.mix_states->snapshots.end()) return fail(fmt::format("no snapshot is named \"{}\"", name));
  if (!on || named->second.started == 0) named->second.started = on ? ++core.mix_states->turns : 0;
  if (!on && core.mix_states->scene_snapshot == name) core.mix_states->scene_snapshot.clear();
  apply_snapshots(core, fade.value_or(named->second.snapshot.fade), at);
  return {};
}

Result<> add_duck(EngineCore& core, Bus bus, const Duck& duck) {
  const Check values =
      Check()(kDuckVolumeRange, duck.volume)(kFadeRange, duck.attack.count())(kFadeRange, duck.release.count());
  if (!values.passed()) return fail(values.complaint());
  const EngineCore::Lock lock(core);
  if (!core.groups.is_bus(bus) || !core.groups.is_bus(duck.by)) return fail("it needs two buses");
  for (std::uint32_t above = bus.index; above != kNoIndex; above = core.groups[above].parent) {
    if (above != duck.by.index) continue;
    return fail(fmt::format(R"("{}" would duck itself, since its sound is on "{}")", core.groups.name_of(bus),
                            core.groups.name_of(duck.by)));
  }
  auto& ducks = core.mix_states->ducks;
  if (ducks.size() == kMaxDucks && !ducks.contains({bus, duck.by})) {
    return fail(fmt::format("an engine has at most {} of these", kMaxDucks));
  }
  ducks.emplace(bus, duck.by);
  core.dispatcher.send({.verb = Verb::kSetDuck,
                        .target = bus,
                        .value = duck.volume,
                        .fade = ramp_length(core, duck.attack),
                        .other = duck.by.index,
                        .vector = {static_cast<float>(duck.release.count()), 0, 0}});
  return {};
}

Result<> add_snapshot(EngineCore& core, std::string_view name, Snapshot snapshot) {
  if (name.empty()) return fail("a snapshot needs a name");
  if (auto checked = check_fade(snapshot.fade); !checked) return checked;
  const EngineCore::Lock lock(core);
  return check_snapshot(core, snapshot).map([&] { define_snapshot(core, name, std::move(snapshot)); });
}

Result<Scene> find_scene(EngineCore& core, std::string_view name) {
  const EngineCore::Lock lock(core);
  const MixStates& states = *core.mix_states;
  const auto found = states.scenes.find(name);
  if (found == states.scenes.end()) return fail(fmt::format("no scene is named \"{}\"", name));
  const std::string& snapshot = found->second.snapshot;
  if (!snapshot.empty() && !states.snapshots.contains(snapshot)) {
    return fail(fmt::format("no snapshot is named \"{}\"", snapshot));
  }
  return found->second;
}

}  // namespace

Result<> Engine::set_duck(Bus bus, const Duck& duck) { return logged(*core_, "set_duck", add_duck(*core_, bus, duck)); }

Result<> Engine::set_snapshot(std::string_view name, Snapshot snapshot) {
  return logged(*core_, "set_snapshot", add_snapshot(*core_, name, std::move(snapshot)));
}

Result<> Engine::start_snapshot(std::string_view name, std::optional<Seconds> fade, Frame at) {
  return logged(*core_, "start_snapshot", switch_snapshot(*core_, name, true, fade, at));
}

Result<> Engine::stop_snapshot(std::string_view name, std::optional<Seconds> fade, Frame at) {
  return logged(*core_, "stop_snapshot", switch_snapshot(*core_, name, false, fade, at));
}

Result<> Engine::set_scene(std::string_view name, Scene scene) {
  if (auto checked = check_fade(scene.fade); !checked) return logged(*core_, "set_scene", checked);
  const EngineCore::Lock lock(*core_);
  core_->mix_states->scenes.insert_or_assign(std::string(name), std::move(scene));
  return {};
}

Result<> Engine::enter_scene(std::string_view name, MusicTime at, std::optional<Seconds> fade) {
  const Result<Scene> scene = check_fade(fade).and_then([&] { return find_scene(*core_, name); });
  if (!scene) return logged(*core_, "enter_scene", fail(scene.error()));
  if (at.point == MusicPoint::kAtOnce) at.point = scene->on;
  if (!fade) fade = scene->fade;

  const Batch together = batch();
  if (scene->music) {
    auto changed = scene->music->empty() ? stop_music(at, fade) : play_music(*scene->music, {at, fade});
    if (!changed) return changed;
  }
  for (const std::string_view wanted : scene->preload) {
    wanted.starts_with(kTagPrefix) ? preload(tag(wanted.substr(kTagPrefix.size()))) : preload(find_sound(wanted));
  }
  const EngineCore::Lock lock(*core_);
  MixStates& states = *core_->mix_states;
  states.scene = name;
  const std::string former = std::exchange(states.scene_snapshot, scene->snapshot);
  const auto named = states.snapshots.find(scene->snapshot.empty() ? former : scene->snapshot);
  if (named != states.snapshots.end()) apply_snapshots(*core_, fade.value_or(named->second.snapshot.fade), at.frame);
  return {};
}

}  // namespace sori
