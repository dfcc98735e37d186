#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "assets/clip.hpp"
#include "assets/feed.hpp"
#include "base/logger.hpp"
#include "sori/config.hpp"

namespace sori {

using ClipPtr = std::shared_ptr<const Clip>;
using LoadJob = std::int64_t;

struct FileName {
  /// The canonical one.
  std::string path;
  /// As the game wrote it, for messages.
  std::string spelling;
};

/// Loads clips, shares them, and streams them. Any thread but the audio thread may call it, several at once.
/// It logs each file's warnings. Clips and feeds must be dropped before it is.
class ClipStore {
 public:
  /// Uses the config's files, codecs and memory, and whether its output is offline.
  ClipStore(const Config& config, const Logger& logger);
  ~ClipStore();

  FileName resolve(std::string_view path) const;

  /// While a clip of the same file and hold is alive or loading, this returns that one.
  Result<ClipPtr> load(const FileName& file, Hold hold);
  Result<ClipPtr> load(std::span<const std::byte> file, std::string_view name, Hold hold);
  Result<ClipPtr> load_pcm(std::span<const float> samples, PcmFormat format);
  Result<ClipPtr> load_pcm(std::span<const std::int16_t> samples, PcmFormat format);

  /// Has the next load read the file again, whatever clips of it are alive.
  void forget(const FileName& file);

  /// Loads on a loader thread, which then calls `done`. It only queues the work, so the caller may hold a lock.
  LoadJob load_later(FileName file, Hold hold, std::function<void(Result<ClipPtr>)> done);
  /// Puts a load that has not begun ahead of the others, or drops it with no call to `done`.
  void hurry_load(LoadJob job);
  void cancel_load(LoadJob job);
  /// Returns once every load_later so far has called `done`.
  void wait_for_loads();
  /// Drops the loads that have not begun, and waits for the rest. Nothing calls back after it.
  void cancel_loads();

  /// A feed for one voice of a clip that is not decoded, already fetching `first`. It does no I/O and logs nothing
  /// itself, and neither does dropping the feed, so the caller may hold a lock.
  std::shared_ptr<Feed> open_feed(const ClipPtr& clip, const Demand& first);
  /// Keeps the audio from `frame` on in memory for as long as the clip lives, as its head is.
  Result<> prepare(const ClipPtr& clip, Frame frame);

  std::size_t clip_bytes() const;
  std::size_t stream_bytes() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace sori
