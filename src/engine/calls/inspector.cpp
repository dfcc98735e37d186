#include "sori/inspector.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>

#include "engine/calls/fate.hpp"
#include "engine/music/mix_states.hpp"
#include "engine/music/music_book.hpp"

namespace sori {
namespace {

// Calls `visit` under the lock with each index below `size()`, opening the lock now and then for other callers.
template <class Size, class Visit>
void visit_in_pieces(EngineCore& core, Size&& size, Visit&& visit) {
  constexpr std::size_t kPiece = 1024;
  for (std::uint32_t index = 0;;) {
    const EngineCore::Lock lock(core);
    const std::size_t end = std::min<std::size_t>(index + kPiece, size());
    if (index >= end) return;
    for (; index < end; ++index) visit(index);
  }
}

template <class Visit>
void visit_sounds(EngineCore& core, Visit&& visit) {
  const std::vector<SoundRecord>& records = core.library.records();
  visit_in_pieces(
      core, [&] { return records.size(); },
      [&](std::uint32_t index) {
        if (records[index].handle) visit(records[index]);
      });
}

template <class Visit>
void visit_design_nodes(EngineCore& core, Visit&& visit) {
  visit_sounds(core, [&](const SoundRecord& record) {
    if (record.chooser != nullptr) std::ranges::for_each(record.chooser->design->nodes, visit);
  });
}

template <class Status>
std::vector<Status> in_order_of_name(std::vector<Status> list) {
  std::ranges::sort(list, {}, &Status::name);
  return list;
}

}  // namespace

Inspector::Inspector(Engine& engine) : engine_(&engine), interest_(core_of(engine).mixer.gain_board().interest()) {}

std::vector<BusStatus> Inspector::buses() const {
  EngineCore& core = core_of(*engine_);
  std::vector<BusStatus> all;
  {
    const EngineCore::Lock lock(core);
    const std::map<Bus, float>& trims = core.mix_states->trims;
    for (const auto& [name, bus] : core.groups.buses()) {
      const std::uint32_t parent = core.groups[bus.index].parent;
      all.push_back({bus, name, parent != kNoIndex ? Bus{parent, core.groups[parent].generation} : Bus{},
                     trims.contains(bus) ? trims.at(bus) : 1});
    }
  }
  std::ranges::sort(all, {}, [](const BusStatus& bus) { return std::tie(bus.parent, bus.name); });
  std::vector<BusStatus> tree;
  const auto add_children = [&](const auto& self, Bus parent) -> void {
    for (const BusStatus& child : std::ranges::equal_range(all, parent, {}, &BusStatus::parent)) {
      tree.push_back(child);
      self(self, child.bus);
    }
  };
  add_children(add_children, Bus{});
  return tree;
}

std::vector<Sound> Inspector::sounds() const {
  std::vector<Sound> sounds;
  visit_sounds(core_of(*engine_), [&](const SoundRecord& record) {
    // The sounds that hold a design's other files have a NUL in their ids.
    if (record.id.find('\0') == std::string::npos) sounds.push_back(record.handle);
  });
  return sounds;
}

std::optional<SoundStatus> Inspector::status(Sound sound) const {
  EngineCore& core = core_of(*engine_);
  const EngineCore::Lock lock(core);
  const SoundRecord* const record = core.library.find(sound);
  if (record == nullptr) return std::nullopt;
  return SoundStatus{record->id, record->file.spelling, core.library.least_ready(*record).state,
                     core.groups.bus_or_sfx(record->settings.bus)};
}

std::vector<TagStatus> Inspector::tags() const {
  EngineCore& core = core_of(*engine_);
  std::vector<TagStatus> tags;
  {
    const EngineCore::Lock lock(core);
    for (const auto& [name, tag] : core.groups.tags())
      tags.push_back({tag, name, static_cast<int>(core.groups[tag.index].members.size())});
  }
  return in_order_of_name(std::move(tags));
}

std::vector<ParameterStatus> Inspector::parameters() const {
  EngineCore& core = core_of(*engine_);
  NameMap<ParameterStatus> found;
  visit_design_nodes(core, [&](const DesignNode& node) {
    for (const Curve& curve : node.curves) {
      ParameterStatus& status = found[curve.parameter];
      for (const Curve::Point& point : curve.points) {
        if (!std::exchange(status.has_curves, true)) status.low = status.high = point.parameter;
        status.low = std::min(status.low, point.parameter);
        status.high = std::max(status.high, point.parameter);
      }
    }
  });
  {
    const EngineCore::Lock lock(core);
    for (const auto& [name, parameter] : core.design_player.parameters().globals()) found[name].value = parameter.value;
  }
  std::vector<ParameterStatus> parameters;
  for (const auto& [name, status] : found) parameters.emplace_back(status).name = name;
  return in_order_of_name(std::move(parameters));
}

std::vector<SwitchStatus> Inspector::switches() const {
  EngineCore& core = core_of(*engine_);
  std::map<std::string, std::pair<std::string, std::set<std::string>>> found;
  visit_design_nodes(core, [&](const DesignNode& node) {
    if (node.kind == DesignNode::Kind::kSwitch)
      found[node.switch_name].second.insert(node.cases.begin(), node.cases.end());
  });
  {
    const EngineCore::Lock lock(core);
    for (const auto& [name, values] : core.design_player.switches_) found[name].first = values.rbegin()->second;
  }
  std::vector<SwitchStatus> switches;
  switches.reserve(found.size());
  for (const auto& [name, known] : found)
    switches.push_back({name, known.first, {known.second.begin(), known.second.end()}});
  return switches;
}

std::vector<SnapshotStatus> Inspector::snapshots() const {
  EngineCore& core = core_of(*engine_);
  std::vector<SnapshotStatus> snapshots;
  const EngineCore::Lock lock(core);
  for (const auto& [name, named] : core.mix_states->snapshots)
    snapshots.push_back({name, named.started || name == core.mix_states->scene_snapshot});
  return snapshots;
}

std::vector<SceneStatus> Inspector::scenes() const {
  EngineCore& core = core_of(*engine_);
  std::vector<SceneStatus> scenes;
  {
    const EngineCore::Lock lock(core);
    for (const auto& [name, scene] : core.mix_states->scenes) scenes.push_back({name, name == core.mix_states->scene});
  }
  return in_order_of_name(std::move(scenes));
}

std::vector<std::string> Inspector::playlists() const {
  EngineCore& core = core_of(*engine_);
  std::vector<std::string> names;
  {
    const EngineCore::Lock lock(core);
    for (const auto& [name, playlist] : core.music->playlists_) names.push_back(name);
  }
  std::ranges::sort(names);
  return names;
}

std::vector<VoiceStatus> Inspector::voices() const {
  EngineCore& core = core_of(*engine_);
  std::vector<VoiceStatus> voices;
  voices.reserve(engine_->stats().voices);
  visit_in_pieces(
      core, [&] { return core.voices.used(); },
      [&](std::uint32_t index) {
        const VoiceRecord& record = core.voices[index];
        const Voice voice{index, record.generation};
        if (!voice || record.is_hidden()) return;
        if (record.source != kNoIndex && core.design_player.lead_of(voice) != voice) return;
        voices.push_back({.voice = voice,
                          .sound = core.library[record.family.sound].handle,
                          .bus = {record.family.bus, core.groups[record.family.bus].generation},
                          .fate = live_fate(core, voice)});
      });
  // The voices are in the order of their handles.
  for (const GainBoard::Entry& entry : core.mixer.gain_board().read()) {
    const auto found = std::ranges::lower_bound(voices, entry.voice, {}, &VoiceStatus::voice);
    if (found != voices.end() && found->voice == entry.voice && found->fate == Fate::kHeard)
      found->gain = std::hypot(found->gain, entry.gain);
  }
  for (VoiceStatus& status : voices) {
    status.state = engine_->state(status.voice);
    status.position = engine_->position(status.voice);
  }
  std::erase_if(voices, [](const VoiceStatus& status) { return status.state == VoiceState::kStopped; });
  return voices;
}

std::vector<PastPlay> Inspector::past_plays(std::uint64_t after) const {
  EngineCore& core = core_of(*engine_);
  const EngineCore::Lock lock(core);
  core.collect();
  return core.fates.since(after);
}

}  // namespace sori
