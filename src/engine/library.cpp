#include "engine/library.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "engine/core.hpp"

namespace sori {

LoopPath LoopRequest::path_in(const AudioInfo& clip) const {
  if (!on) return {};
  LoopRegion loop = region.end > 0 ? region : clip.loop.value_or(LoopRegion{0, clip.frames});
  loop.end = std::min(loop.end, clip.frames);
  return loop.start < loop.end ? LoopPath::looped(loop.start, loop.end, count) : LoopPath{};
}

Sound Library::find_id(const std::string_view& id) const {
  const auto found = by_id_.find(id);
  return found != by_id_.end() ? found->second : Sound{};
}

Sound Library::find_named(const std::string_view& name) {
  if (const Sound sound = find_id(name)) return sound;
  const auto played = played_paths.find(name);
  return played != played_paths.end() && find(played->second) != nullptr ? played->second : Sound{};
}

ClipPtr Library::clip_of(const FileName& file, const LoadOptions& options) const {
  const NameMap<Sound>& names = options.id.empty() ? by_path_ : by_id_;
  const auto known = names.find(options.id.empty() ? file.path : options.id);
  if (known == names.end()) return nullptr;
  const SoundRecord& record = records_[known->second.index];
  return record.file.path == file.path ? record.clip : nullptr;
}

void Library::expect(std::size_t sounds) {
  if (sounds <= records_.capacity()) return;
  // Buses and tags have indices too.
  records_.reserve(records_.size() + sounds + sounds / 4);
  by_id_.reserve(by_id_.size() + sounds);
}

Result<Sound> Library::add(const FileName& file, const LoadOptions& options, ClipPtr clip) {
  const std::string& path = file.path;
  NameMap<Sound>& names = options.id.empty() ? by_path_ : by_id_;
  const std::string& name = options.id.empty() ? path : options.id;
  Sound sound;
  if (const auto known = names.find(name); known != names.end()) {
    sound = known->second;
    if (path.empty() || records_[sound.index].file.path != path) {
      return fail(
          fmt::format("{}: the id \"{}\" is taken by another sound", path.empty() ? "load" : file.spelling, name));
    }
  } else {
    sound = core_.groups.add_sound();
    if (!sound) return fail(GroupBook::no_room_for(name));
    if (records_.size() <= sound.index) records_.resize(sound.index + 1);
    records_[sound.index] = {
        .state = LoadState::kIdle, .hold = options.hold, .handle = sound, .id = options.id, .file = file};
    records_[sound.index].configure(options.settings);
    if (!name.empty()) names.emplace(name, sound);
  }
  SoundRecord& record = records_[sound.index];
  ++record.loads;
  if (clip != nullptr && record.clip == nullptr) {
    set_ready(record, std::move(clip));
  } else {
    core_.discard(std::move(clip));
  }
  return sound;
}

void Library::unload(Sound sound) {
  SoundRecord* const record = find(sound);
  if (record == nullptr || --record->loads > 0) return;
  core_.dispatcher.send_urgent({{.verb = Verb::kUnload, .target = sound}});
  close(*record);
}

void Library::rename(Sound sound, std::string id) {
  SoundRecord* const record = find(sound);
  if (record == nullptr) return;
  record->id.empty() ? by_path_.erase(record->file.path) : by_id_.erase(record->id);
  record->id = std::move(id);
  by_id_.emplace(record->id, sound);
}

void Library::forget(Sound sound) {
  records_[sound.index].loads = 0;
  close(records_[sound.index]);
}

void Library::close(SoundRecord& record) {
  record.id.empty() ? by_path_.erase(record.file.path) : by_id_.erase(record.id);
  if (record.state == LoadState::kLoading) core_.store.cancel_load(record.job);
  const Sound sound = std::exchange(record.handle, {});
  core_.groups.close_sound(sound);
  replace_chooser(record, nullptr);
  free_if_unused(sound.index);
}

void Library::replace_chooser(SoundRecord& record, std::shared_ptr<LayerChooser> chooser) {
  chooser.swap(record.chooser);
  drop_sources(chooser.get());
  if (chooser != nullptr && record.voices > 0) record.old_choosers.push_back(std::move(chooser));
}

void Library::drop_sources(const LayerChooser* chooser) {
  if (chooser == nullptr) return;
  for (const Sound source : std::span(chooser->sources).subspan(1)) {
    // Its voices belong to the designed sound, so the unload does not end those that would wait for ever.
    if (records_[source.index].loads == 1) answer_waiters(records_[source.index]);
    unload(source);
  }
}

void Library::fetch_all(SoundRecord& record) {
  if (record.chooser == nullptr) return fetch(record);
  for (const Sound source : record.chooser->sources) fetch(records_[source.index]);
}

const SoundRecord& Library::least_ready(const SoundRecord& record) const {
  if (record.chooser == nullptr) return record;
  const auto need = [this](Sound source) {
    const SoundRecord& file = records_[source.index];
    return std::tuple(file.state == LoadState::kFailed, file.state == LoadState::kLoading,
                      file.state == LoadState::kIdle && !file.evicted, file.evicted);
  };
  return records_[std::ranges::max(record.chooser->sources, {}, need).index];
}

void Library::voice_ended(std::uint32_t index) {
  if (--records_[index].voices == 0) records_[index].old_choosers.clear();
  free_if_unused(index);
}

void Library::free_if_unused(std::uint32_t index) {
  SoundRecord& record = records_[index];
  if (record.loads > 0 || record.voices > 0) return;
  core_.discard(std::move(record.clip));
  record = {};
  core_.free_group(index);
}

void Library::fetch(SoundRecord& record) {
  if (record.state == LoadState::kReady) return;
  if (record.state != LoadState::kLoading) {
    record.state = LoadState::kLoading;
    record.evicted = false;
    if (core_.config.output == Output::kOffline && !std::exchange(record.withheld, true))
      withheld_.push_back(record.handle);
    record.job = core_.store.load_later(record.file, record.hold, [this, sound = record.handle](Result<ClipPtr> clip) {
      const EngineCore::Lock lock(core_);
      loaded(sound, std::move(clip));
    });
  }
  if (!record.waiters.empty()) core_.store.hurry_load(record.job);
}

void Library::loaded(Sound sound, Result<ClipPtr> clip) {
  SoundRecord* const record = find(sound);
  if (record == nullptr || record->state != LoadState::kLoading) {
    if (clip) core_.discard(std::move(*clip));
    return;
  }
  if (clip) return set_ready(*record, std::move(*clip));
  record->state = LoadState::kFailed;
  if (!record->withheld) answer_waiters(*record);
  core_.inbox.add_prompt({.kind = Notification::Kind::kLoadFailed, .sound = sound, .text = clip.error().message});
  core_.complain(clip.error().message);
}

void Library::set_ready(SoundRecord& record, ClipPtr clip) {
  if (record.state == LoadState::kLoading) {
    core_.inbox.add_prompt({.kind = Notification::Kind::kLoaded, .sound = record.handle});
  }
  record.clip = std::move(clip);
  record.state = LoadState::kReady;
  record.last_used = ++uses_;
  if (!record.withheld) answer_waiters(record);
  trim();
}

void Library::answer_waiters(SoundRecord& record) {
  for (const SoundRecord::Waiter& waiter : std::exchange(record.waiters, {})) {
    if (core_.voices.find(waiter.voice) == nullptr) continue;
    Command command{{.verb = record.clip != nullptr ? Verb::kAttach : Verb::kFail, .target = waiter.voice}};
    if (record.clip != nullptr) connect(record, waiter, command.launch.audio);
    core_.dispatcher.send_urgent(command);
  }
}

void Library::release_withheld() {
  for (const Sound sound : std::exchange(withheld_, {})) {
    SoundRecord* const record = find(sound);
    if (record == nullptr) continue;
    record->withheld = false;
    if (record->state != LoadState::kLoading) answer_waiters(*record);
  }
}

void Library::connect(const SoundRecord& record, const SoundRecord::Waiter& voice, VoiceAudio& audio) {
  const ClipInfo& info = record.clip->info;
  audio.clip = record.clip.get();
  audio.path = voice.loop.path_in(info);
  if (voice.loop.on && voice.loop.region.start >= info.frames) {
    core_.complain(fmt::format("{}: the loop starts at frame {}, past its {} frames, so it plays once",
                               record.file.path.empty() ? "play" : record.file.spelling, voice.loop.region.start,
                               info.frames));
  }
  audio.from = voice.from == Seconds::zero() ? 0 : std::llround(voice.from.count() * info.rate);
  if (record.clip->samples != nullptr) return;
  const Demand first = first_demand(info, audio.path, audio.from, voice.pitch);
  std::shared_ptr<Feed> feed = core_.store.open_feed(record.clip, first);
  audio.feed = feed.get();
  core_.voices.keep(voice.voice.index, std::move(feed));
}

void Library::trim() {
  const std::size_t budget = core_.config.memory_budget;
  std::size_t bytes = budget == 0 ? 0 : core_.store.clip_bytes();
  if (bytes <= budget) return;
  // The sound used last stays, or one bigger than the budget could never be played on time.
  const auto is_idle = [&](const SoundRecord& record) {
    return record.clip && record.voices == 0 && !record.file.path.empty() && !record.prepared &&
           record.last_used != uses_;
  };
  if (std::ranges::none_of(records_, is_idle)) return;

  // Sounds that share a clip free it only by letting go together, so it is as recent as the latest of them.
  constexpr std::uint64_t kInUse = std::numeric_limits<std::uint64_t>::max();
  std::unordered_map<const Clip*, std::uint64_t> last_uses;
  for (const SoundRecord& record : records_) {
    std::uint64_t& last_use = last_uses[record.clip.get()];
    last_use = std::max(last_use, is_idle(record) ? record.last_used : kInUse);
  }
  std::vector<std::pair<const Clip*, std::uint64_t>> oldest_first(last_uses.begin(), last_uses.end());
  std::ranges::sort(oldest_first, {}, [](const auto& clip) { return clip.second; });
  std::uint64_t newest_dropped = 0;
  for (const auto& [clip, last_use] : oldest_first) {
    if (bytes <= budget || last_use == kInUse) break;
    bytes -= std::min(bytes, clip->info.bytes);
    newest_dropped = last_use;
  }
  for (SoundRecord& record : records_) {
    if (last_uses[record.clip.get()] > newest_dropped) continue;
    core_.discard(std::move(record.clip));
    record.state = LoadState::kIdle;
    record.evicted = true;
  }
}

}  // namespace sori
