#include "assets/clip_store.hpp"

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <unordered_map>
#include <vector>

#include "assets/clip_loader.hpp"
#include "assets/decoded_clip.hpp"
#include "assets/loader_pool.hpp"
#include "assets/streamer.hpp"
#include "codec/guarded.hpp"

namespace sori {

// The clips of one file: at most one for each way to hold it.
struct FileClips {
  std::vector<std::weak_ptr<const Clip>> clips;
  bool loading = false;

  ClipPtr find(Hold hold) const {
    for (const auto& weak : clips) {
      if (ClipPtr clip = weak.lock(); clip && (hold == Hold::kAuto || hold == clip->info.hold)) return clip;
    }
    return nullptr;
  }

  void forget_freed() {
    std::erase_if(clips, [](const auto& clip) { return clip.expired(); });
  }
};

struct ClipStore::State {
  State(const Config& config, const Logger& log)
      : logger(log),
        memory(config.memory),
        loader(config, memory),
        streamer(config.output == Output::kOffline, config.memory, log) {}

  Result<ClipPtr> announce(Result<std::shared_ptr<Clip>> clip) const {
    if (!clip) return fail(clip.error());
    for (const std::string& warning : (*clip)->info.warnings) logger.warn(warning);
    return std::move(*clip);
  }

  // A game that goes through ever new files must not grow the table for ever.
  void forget_freed_files() {
    if (files.size() < next_sweep) return;
    for (auto& [path, file] : files) file.forget_freed();
    std::erase_if(files, [](const auto& file) { return !file.second.loading && file.second.clips.empty(); });
    next_sweep = 2 * files.size() + 64;
  }

  const Logger& logger;
  CountedMemory memory;
  ClipLoader loader;
  Streamer streamer;

  std::mutex mutex;
  std::condition_variable loaded;
  std::unordered_map<std::string, FileClips> files;
  std::size_t next_sweep = 0;

  LoaderPool pool;
};

ClipStore::ClipStore(const Config& config, const Logger& logger) : state_(std::make_unique<State>(config, logger)) {}

ClipStore::~ClipStore() { cancel_loads(); }

FileName ClipStore::resolve(std::string_view path) const {
  return {state_->loader.files().canonical(path), std::string(path)};
}

Result<ClipPtr> ClipStore::load(const FileName& file, Hold hold) {
  State& state = *state_;
  std::unique_lock lock(state.mutex);
  state.forget_freed_files();
  for (;; state.loaded.wait(lock)) {
    if (ClipPtr shared = state.files[file.path].find(hold)) return shared;
    if (!state.files[file.path].loading) break;
  }
  FileClips& known = state.files[file.path];
  known.loading = true;
  lock.unlock();

  auto clip = codec::guarded(file.spelling, [&] { return state.loader.load(file.path, file.spelling, hold); });
  if (clip) (*clip)->path = file.path;

  lock.lock();
  known.loading = false;
  known.forget_freed();
  if (clip) known.clips.emplace_back(*clip);
  lock.unlock();
  state.loaded.notify_all();
  return state.announce(std::move(clip));
}

Result<ClipPtr> ClipStore::load(std::span<const std::byte> file, std::string_view name, Hold hold) {
  return state_->announce(codec::guarded(name, [&] { return state_->loader.load(file, std::string(name), hold); }));
}

Result<ClipPtr> ClipStore::load_pcm(std::span<const float> samples, PcmFormat format) {
  return state_->announce(copy_clip(samples, format, state_->memory));
}

Result<ClipPtr> ClipStore::load_pcm(std::span<const std::int16_t> samples, PcmFormat format) {
  return state_->announce(copy_clip(samples, format, state_->memory));
}

void ClipStore::forget(const FileName& file) {
  std::unique_lock lock(state_->mutex);
  state_->loaded.wait(lock, [&] { return !state_->files[file.path].loading; });
  state_->files.erase(file.path);
}

LoadJob ClipStore::load_later(FileName file, Hold hold, std::function<void(Result<ClipPtr>)> done) {
  return state_->pool.add([this, file = std::move(file), hold, done = std::move(done)] { done(load(file, hold)); });
}

void ClipStore::hurry_load(LoadJob job) { state_->pool.hurry(job); }

void ClipStore::cancel_load(LoadJob job) { state_->pool.cancel(job); }

void ClipStore::wait_for_loads() { state_->pool.wait(); }

void ClipStore::cancel_loads() { state_->pool.close(); }

std::shared_ptr<Feed> ClipStore::open_feed(const ClipPtr& clip, const Demand& first) {
  return state_->streamer.open(std::static_pointer_cast<const PagedClip>(clip), first);
}

Result<> ClipStore::prepare(const ClipPtr& clip, Frame frame) {
  if (clip->info.hold == Hold::kDecoded) return {};
  const auto& paged = static_cast<const PagedClip&>(*clip);
  return codec::guarded(paged.name(), [&] { return paged.pin(frame); });
}

std::size_t ClipStore::clip_bytes() const { return state_->memory.bytes(); }

std::size_t ClipStore::stream_bytes() const { return state_->streamer.bytes(); }

}  // namespace sori
