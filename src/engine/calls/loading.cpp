// Engine: loading and unloading sounds.

#include <fmt/core.h>

#include <array>
#include <cmath>

#include "engine/calls/admission.hpp"
#include "engine/checks.hpp"
#include "engine/core.hpp"

namespace sori {
namespace {

constexpr const char* kEmptyPath = "load: the path is empty";

Result<Sound> add_sound(EngineCore& core, const FileName& file, const LoadOptions& options, Result<ClipPtr> clip) {
  if (!clip) return fail(clip.error());
  if (const Check settings = check(options.settings); !settings.passed()) {
    return fail(fmt::format("{}: {}", file.path.empty() ? "load" : file.spelling, settings.complaint()));
  }
  const EngineCore::Lock lock(core);
  return core.library.add(file, options, std::move(*clip));
}

}  // namespace

Result<Sound> Engine::load(std::string_view path, const LoadOptions& options) {
  if (path.empty()) return fail(kEmptyPath);
  const FileName file = core_->store.resolve(path);
  ClipPtr clip;
  if (options.hold != Hold::kAuto) {
    const EngineCore::Lock lock(*core_);
    clip = core_->library.clip_of(file, options);
  }
  if (clip == nullptr) return add_sound(*core_, file, options, core_->store.load(file, options.hold));
  if (clip->info.hold != options.hold) {
    core_->logger.warn(
        fmt::format("{}: it stays held as it was first loaded; give it another id to hold it both ways", path));
  }
  return add_sound(*core_, file, options, std::move(clip));
}

Result<Sound> Engine::load(std::span<const std::byte> file, const LoadOptions& options) {
  const std::string_view name = options.id.empty() ? std::string_view("audio in memory") : options.id;
  return add_sound(*core_, {}, options, core_->store.load(file, name, options.hold));
}

Result<Sound> Engine::load_pcm(std::span<const float> samples, PcmFormat format, const LoadOptions& options) {
  return add_sound(*core_, {}, options, core_->store.load_pcm(samples, format));
}

Result<Sound> Engine::load_pcm(std::span<const std::int16_t> samples, PcmFormat format, const LoadOptions& options) {
  return add_sound(*core_, {}, options, core_->store.load_pcm(samples, format));
}

Sound Engine::declare(std::string_view path, const LoadOptions& options) {
  const Result<Sound> sound =
      path.empty() ? fail(kEmptyPath) : add_sound(*core_, core_->store.resolve(path), options, ClipPtr{});
  if (!sound) core_->logger.error(sound.error().message);
  return sound.value_or(Sound{});
}

Sound Engine::load_async(std::string_view path, const LoadOptions& options) {
  const Sound sound = declare(path, options);
  preload(sound);
  return sound;
}

void Engine::unload(Sound sound) {
  const EngineCore::Lock lock(*core_);
  core_->library.unload(sound);
}

void Engine::unload(Tag tag) {
  const std::vector<Sound> members = sounds(tag);
  const EngineCore::Lock lock(*core_);
  for (const Sound sound : members) core_->library.unload(sound);
}

void Engine::preload(Sound sound) {
  const EngineCore::Lock lock(*core_);
  if (SoundRecord* const record = core_->library.find(sound)) core_->library.fetch_all(*record);
}

void Engine::preload(Tag tag) {
  for (const Sound sound : sounds(tag)) preload(sound);
}

LoadProgress Engine::progress(Tag tag) const {
  const EngineCore::Lock lock(*core_);
  LoadProgress progress;
  const GroupRecord* const record = core_->groups.find(tag);
  if (record == nullptr) return progress;
  for (const auto& [joined, sound] : record->members) {
    const SoundRecord& member = core_->library.least_ready(core_->library[sound.index]);
    // A loading screen must end even when the tag is bigger than the budget.
    progress.ready += member.state == LoadState::kReady || member.evicted ? 1 : 0;
    progress.failed += member.state == LoadState::kFailed ? 1 : 0;
    ++progress.total;
  }
  return progress;
}

Result<> Engine::prepare(Sound sound, Seconds from) {
  if (!kPositionRange.holds(from.count())) return fail("prepare: " + kPositionRange.complaint(from.count()));
  ClipPtr clip;
  {
    const EngineCore::Lock lock(*core_);
    SoundRecord* const record = core_->library.find(sound);
    if (record == nullptr || record->clip == nullptr) return fail("prepare: the sound is not loaded");
    clip = record->clip;
    record->prepared = clip->info.hold != Hold::kDecoded;
  }
  return core_->store.prepare(clip, std::llround(from.count() * clip->info.rate));
}

Sound Engine::find_sound(std::string_view id) const {
  const EngineCore::Lock lock(*core_);
  return core_->library.find_id(id);
}

LoadState Engine::load_state(Sound sound) const {
  const EngineCore::Lock lock(*core_);
  const SoundRecord* const record = core_->library.find(sound);
  return record != nullptr ? core_->library.least_ready(*record).state : LoadState::kUnloaded;
}

std::optional<ClipInfo> Engine::info(Sound sound) const {
  const EngineCore::Lock lock(*core_);
  const SoundRecord* const record = core_->library.find(sound);
  if (record == nullptr || record->clip == nullptr) return std::nullopt;
  return record->clip->info;
}

SoundSettings Engine::settings(Sound sound) const {
  const EngineCore::Lock lock(*core_);
  const SoundRecord* const record = core_->library.find(sound);
  return record != nullptr ? record->settings : SoundSettings{};
}

void Engine::configure(Sound sound, const SoundSettings& settings) {
  if (!passes(*core_, "configure", check(settings))) return;
  const EngineCore::Lock lock(*core_);
  if (SoundRecord* const record = core_->library.find(sound)) record->configure(settings);
}

const char* to_string(LoadState state) {
  constexpr std::array kNames{"unloaded", "idle", "loading", "ready", "failed"};
  return kNames.at(static_cast<std::size_t>(state));
}

}  // namespace sori
