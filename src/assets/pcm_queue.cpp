#include "sori/pcm_queue.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <mutex>
#include <new>
#include <vector>

#include "assets/queue_feed.hpp"
#include "assets/samples.hpp"
#include "codec/checked_decoder.hpp"

namespace sori {
namespace {

// A voice plays only while it has a block and a fade-out in hand, so a smaller queue could never start.
constexpr Seconds kLeastCapacity{0.05};
constexpr Seconds kMostCapacity{600};
constexpr std::size_t kMostQueueBytes = 1 << 30;
// A resampler that lengthens as the pitch rises looks further back than it said, so played frames stay this long.
constexpr Frame kKeptFrames = 2048;

// A ring with one reader, which never waits, and writers that take turns.
class PcmRing final : public QueueFeed {
 public:
  PcmRing(PcmFormat format, Frame capacity, std::pmr::memory_resource* memory)
      : QueueFeed(format),
        capacity_(capacity),
        size_(capacity + kKeptFrames),
        samples_(size_ * format.channels, memory) {}

  /// `copy` turns a span of the samples into floats.
  template <class Sample, class Copy>
  std::size_t push(std::span<const Sample> samples, Copy copy) {
    const std::scoped_lock lock(pushing_);
    if (frames() != kNever) return 0;
    const int channels = this->channels();
    const Frame written = written_.load(std::memory_order_relaxed);
    const Frame room = capacity_ - (written - freed_.load(std::memory_order_acquire));
    const Frame count = std::min<Frame>(std::ssize(samples) / channels, room);
    const Frame offset = written % size_;
    const Frame before_wrap = std::min(count, size_ - offset);
    copy(samples.first(before_wrap * channels), &samples_[offset * channels]);
    copy(samples.subspan(before_wrap * channels, (count - before_wrap) * channels), samples_.data());
    written_.store(written + count, std::memory_order_release);
    return count;
  }

  void close() {
    const std::scoped_lock lock(pushing_);
    length_.store(written_.load(std::memory_order_relaxed), std::memory_order_release);
  }

  Frame queued() const {
    if (drained_.load(std::memory_order_relaxed)) return 0;
    const Frame freed = freed_.load(std::memory_order_acquire);
    return written_.load(std::memory_order_acquire) - freed;
  }

  void want(std::span<const Demand> demands) override {
    const Frame freed = freed_.load(std::memory_order_relaxed);
    const Frame written = written_.load(std::memory_order_acquire);
    const Demand& demand = demands.front();
    freed_.store(std::clamp(demand.place, freed, written), std::memory_order_release);
    if (demand.place + demand.needed >= frames()) drained_.store(true, std::memory_order_relaxed);
  }

  Run run_at(Frame frame) override {
    const Frame written = written_.load(std::memory_order_acquire);
    if (frame < freed_.load(std::memory_order_relaxed) - kKeptFrames || frame >= written) return {};
    const Frame offset = frame % size_;
    return {&samples_[offset * channels()], frame, std::min(written, frame + size_ - offset)};
  }

  Frame frames() const override { return length_.load(std::memory_order_acquire); }

 private:
  const Frame capacity_;
  const Frame size_;
  std::pmr::vector<float> samples_;
  std::mutex pushing_;
  std::atomic<Frame> written_{0};
  std::atomic<Frame> freed_{0};
  std::atomic<Frame> length_{kNever};
  /// It is closed, and the voice is on its last block.
  std::atomic<bool> drained_{false};
};

PcmRing& ring_of(const std::shared_ptr<QueueFeed>& feed) { return static_cast<PcmRing&>(*feed); }

}  // namespace

Result<PcmQueue> PcmQueue::make(PcmFormat format, Seconds capacity, std::pmr::memory_resource* memory) {
  constexpr std::string_view kName = "PCM queue";
  if (auto valid = codec::check_shape(format.rate, format.channels); !valid) {
    return fail_in(kName, valid.error().message);
  }
  const double frame_size = static_cast<double>(format.channels * sizeof(float));
  const double most = std::min(kMostCapacity.count(), kMostQueueBytes / frame_size / format.rate);
  if (std::isnan(capacity.count()) || capacity < kLeastCapacity || capacity.count() > most) {
    return fail_in(kName, fmt::format("the capacity is {} s, and must be from {} to {:.0f}", capacity.count(),
                                      kLeastCapacity.count(), std::floor(most)));
  }
  try {
    return PcmQueue(std::make_shared<PcmRing>(format, std::llround(capacity.count() * format.rate),
                                              memory != nullptr ? memory : std::pmr::get_default_resource()));
  } catch (const std::bad_alloc&) {
    return fail_in(kName, "out of memory");
  }
}

std::size_t PcmQueue::push(std::span<const float> samples) { return ring_of(feed_).push(samples, copy_finite); }

std::size_t PcmQueue::push(std::span<const std::int16_t> samples) {
  return ring_of(feed_).push(samples, [](std::span<const std::int16_t> part, float* out) {
    std::ranges::transform(part, out, [](std::int16_t sample) { return static_cast<float>(sample) / 32768; });
  });
}

void PcmQueue::close() { ring_of(feed_).close(); }

Frame PcmQueue::queued() const { return ring_of(feed_).queued(); }

}  // namespace sori
