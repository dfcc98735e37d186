#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>

#include "assets/feed.hpp"
#include "assets/page_cache.hpp"

namespace sori {

class Streamer;

/// One voice's decoder and pages. The voice uses it as a Feed, and the Streamer does the rest, one thread at a time.
class Stream final : public Feed {
 public:
  enum class Phase : std::uint8_t {
    kReading,   ///< The voice may be using its pages.
    kResting,   ///< It is not, but they are kept for when it goes on.
    kEmptying,  ///< They are being taken back.
    kEmpty,     ///< It holds nothing.
  };

  Stream(std::shared_ptr<const PagedClip> clip, Streamer& streamer);

  /// Requests pages for a voice that is yet to be heard, and rests. No other thread may have the stream yet.
  void expect(const Demand& first);

  void want(std::span<const Demand> demands) override;
  void rest() override;
  Run run_at(Frame frame) override;
  bool failed() const override { return failed_.load(std::memory_order_acquire); }
  Frame frames() const override { return clip_->info.frames; }

  const PagedClip& clip() const { return *clip_; }
  Phase phase() const { return phase_.load(std::memory_order_acquire); }
  /// Greater for a stream that came to rest later.
  std::uint64_t rest_order() const { return rest_order_.load(std::memory_order_relaxed); }
  /// How soon the first missing page is read, if there is one to fetch.
  std::optional<float> due_seconds() const;

  /// Decodes one missing page. An error names the file, and is the last.
  Result<> fetch(CountedMemory& memory);
  /// Damage that a fetch has come upon, unless it has been told already.
  std::optional<std::string> fresh_warning() const;
  /// Frees the pages and closes the file, unless the voice has gone on.
  void empty();

 private:
  Result<> read(const PageCache::Request& request, CountedMemory& memory);

  std::shared_ptr<const PagedClip> clip_;
  Streamer& streamer_;
  std::atomic<Phase> phase_{Phase::kEmpty};
  std::atomic<bool> failed_{false};
  std::atomic<std::uint64_t> rest_order_{0};

  // The voice's own.
  bool reading_ = false;
  std::array<Demand, 4> planned_;
  std::size_t planned_count_ = 0;
  Run last_run_;

  // The streamer's own.
  std::unique_ptr<Decoder> decoder_;
  Frame position_ = 0;

  PageCache cache_;
};

}  // namespace sori
