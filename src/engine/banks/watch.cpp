#include "engine/banks/watch.hpp"

#include <utility>

#include "base/paths.hpp"
#include "engine/banks/audio_reload.hpp"
#include "engine/core.hpp"

namespace sori {
namespace {

constexpr std::chrono::milliseconds kWatchPeriod{75};
// A refused bank is tried again every so many periods, for what it lacks may be an audio file that is yet to come.
constexpr int kWatchRetry = 5;

}  // namespace

BankWatch::File::File(const std::string& path) : path_(native_path(path)), taken_(stamp()), seen_(taken_) {}

BankWatch::File::Stamp BankWatch::File::stamp() const {
  std::error_code missing;
  return {write_time(path_), file_size(path_, missing)};
}

bool BankWatch::File::has_changed() {
  const Stamp now = stamp();
  return std::exchange(seen_, now) == now && std::exchange(taken_, now) != now;
}

std::uint64_t BankWatch::add(LiveBank bank) {
  File text(bank.path);
  const auto watched = std::make_shared<Watched>(Watched{std::move(bank), std::move(text)});
  list_audio(*watched);
  const std::scoped_lock lock(mutex_);
  banks_.emplace(++added_, watched);
  if (!thread_) thread_ = steady_host_clock().repeat([this] { return poll_all(); });
  return added_;
}

std::optional<Bank> BankWatch::remove(std::uint64_t number) {
  const std::scoped_lock lock(mutex_);
  const auto removed = banks_.extract(number);
  return removed ? std::optional(removed.mapped()->bank.installed) : std::nullopt;
}

void BankWatch::list_audio(Watched& watched) {
  std::map<std::string, File> before = std::exchange(watched.audio, {});
  for (const SoundEntry& entry : watched.bank.table->sounds) {
    for (const std::string& path : entry.design ? std::span(entry.design->files) : std::span(&entry.path, 1)) {
      watched.audio.insert(before.extract(path));
      watched.audio.try_emplace(path, path);
    }
  }
  before = std::exchange(watched.effect_files, {});
  for (const EffectEntry& entry : watched.bank.table->routing.effects) {
    if (entry.effect.file.empty()) continue;
    watched.effect_files.insert(before.extract(entry.effect.file));
    watched.effect_files.try_emplace(entry.effect.file, entry.effect.file);
  }
}

HostTime BankWatch::poll_all() {
  const std::scoped_lock lock(mutex_);
  round_ = (round_ + 1) % kWatchRetry;
  for (const auto& [number, watched] : std::map(banks_)) {
    if (banks_.contains(number)) poll(*watched, round_ == 0);
  }
  return HostTime::clock::now() + kWatchPeriod;
}

void BankWatch::poll(Watched& watched, bool retry) {
  bool edited = watched.text.has_changed();
  for (auto& [path, file] : watched.effect_files) {
    if (!file.has_changed()) continue;
    watched.bank.edited_effect_files.insert(path);
    edited = true;
  }
  if (edited || (retry && !watched.refusal.empty())) {
    const Result<> outcome = reload_bank(engine_, watched.bank);
    if (outcome) list_audio(watched);
    const std::string refusal = outcome ? "" : outcome.error().message;
    // A retry may have seen the edit first.
    if (std::exchange(watched.refusal, refusal) != refusal || edited) tell(watched.bank.path, outcome);
  }
  for (auto& [path, file] : watched.audio) {
    if (file.has_changed()) tell(path, reload_audio(core_of(engine_), path));
  }
}

void BankWatch::tell(const std::string& path, const Result<>& outcome) {
  EngineCore& core = core_of(engine_);
  if (!outcome) core.logger.error(outcome.error().message);
  const EngineCore::Lock lock(core);
  core.inbox.add_prompt({.kind = outcome ? Notification::Kind::kReloaded : Notification::Kind::kReloadFailed,
                         .text = outcome ? path : outcome.error().message});
}

}  // namespace sori
