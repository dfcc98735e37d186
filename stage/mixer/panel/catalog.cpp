#include "catalog.hpp"

#include <algorithm>
#include <utility>

namespace sori::panel {

void Catalog::update() {
  constexpr double kListPeriod = 0.25;
  constexpr double kRestPerEntry = 1e-5;
  const double now = ImGui::GetTime();
  if (now >= lists_due_) {
    read_lists();
    lists_due_ = now + kListPeriod + kRestPerEntry * static_cast<double>(sounds.size());
  }
  if (now >= voices_due_) {
    read_voices();
    voices_due_ = now + kRestPerEntry * static_cast<double>(sounding_.size());
  }
}

void Catalog::read_lists() {
  buses = inspector.buses();
  buses_by_handle_.clear();
  for (const BusStatus& bus : buses) buses_by_handle_.push_back(&bus);
  std::ranges::sort(buses_by_handle_, {}, &BusStatus::bus);
  tags = inspector.tags();
  std::erase_if(tags, [](const TagStatus& status) { return status.sounds == 0; });
  parameters = inspector.parameters();
  switches = inspector.switches();
  snapshots = inspector.snapshots();
  scenes = inspector.scenes();
  playlists = inspector.playlists();

  std::vector<Sound> handles = inspector.sounds();
  if (handles != handles_) {
    handles_ = std::move(handles);
    sounds.clear();
    for (const Sound sound : handles_) sounds.push_back({sound, name(sound)});
    std::ranges::stable_sort(sounds, {}, &NamedSound::name);
    refilter();
  } else if (tag && engine.sounds(tag) != tagged_) {
    refilter();
  }
}

void Catalog::refilter() {
  tagged_ = engine.sounds(tag);
  std::vector<Sound> members = tagged_;
  std::ranges::sort(members);
  shown_sounds.clear();
  shown_handles_.clear();
  for (const NamedSound& named : sounds) {
    if ((tag && !std::ranges::binary_search(members, named.sound)) || !filter.PassFilter(named.name.c_str())) continue;
    shown_sounds.push_back(&named);
    if (is_filtering()) shown_handles_.push_back(named.sound);
  }
  std::ranges::sort(shown_handles_);
  voices_due_ = 0;
}

void Catalog::read_voices() {
  shown_voices = inspector.voices();
  sounding_.clear();
  for (const VoiceStatus& voice : shown_voices) sounding_.push_back(voice.sound);
  std::ranges::sort(sounding_);
  std::erase_if(shown_voices, [this](const VoiceStatus& voice) { return !shows(voice.sound); });
  // Generations count up, so a voice keeps its row while newer ones come and go.
  std::ranges::sort(shown_voices, {}, [](const VoiceStatus& voice) {
    return std::pair(voice.fate != Fate::kHeard, voice.voice.generation);
  });
}

std::string Catalog::name(Sound sound) const {
  const std::optional<SoundStatus> status = inspector.status(sound);
  if (!status) return sound ? "(unloaded)" : "(no sound)";
  if (!status->id.empty()) return status->id;
  return !status->file.empty() ? status->file : "(from memory)";
}

const BusStatus* Catalog::find(Bus bus) const {
  const auto found = std::ranges::lower_bound(buses_by_handle_, bus, {}, &BusStatus::bus);
  return found != buses_by_handle_.end() && (*found)->bus == bus ? *found : nullptr;
}

std::string_view Catalog::name(Bus bus) const {
  const BusStatus* const status = find(bus);
  return status != nullptr ? std::string_view(status->name) : "";
}

bool Catalog::is_under(Bus bus, Bus above) const {
  const BusStatus* status = find(bus);
  while (status != nullptr && status->bus != above) status = find(status->parent);
  return status != nullptr;
}

bool Catalog::shows(Sound sound) const { return !is_filtering() || std::ranges::binary_search(shown_handles_, sound); }

int Catalog::voices_of(Sound sound) const {
  return static_cast<int>(std::ranges::equal_range(sounding_, sound).size());
}

}  // namespace sori::panel
