#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <span>

#include "sori/export.h"
#include "sori/result.hpp"
#include "sori/sound.hpp"

namespace sori {

class QueueFeed;

/// Audio that the game makes as it goes, such as voice chat or a video's sound track. Push samples in, and play it
/// once with Engine::play. When it runs dry its voice fades out and waits. Copies share one queue. Any thread.
class SORI_API PcmQueue {
 public:
  /// A queue with room for `capacity` of audio, which it takes from `memory` if that is given.
  static Result<PcmQueue> make(PcmFormat format, Seconds capacity = Seconds(2),
                               std::pmr::memory_resource* memory = nullptr);

  /// Appends interleaved frames, and returns how many there was room for.
  std::size_t push(std::span<const float> samples);
  std::size_t push(std::span<const std::int16_t> samples);

  /// Says that no more is coming: the voice ends once it has played what is queued.
  void close();

  /// The frames that have been pushed and not yet played.
  Frame queued() const;

 private:
  friend class Engine;
  explicit PcmQueue(std::shared_ptr<QueueFeed> feed) : feed_(std::move(feed)) {}

  std::shared_ptr<QueueFeed> feed_;
};

}  // namespace sori
