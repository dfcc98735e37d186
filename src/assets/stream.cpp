#include "assets/stream.hpp"

#include <algorithm>

#include "assets/samples.hpp"
#include "assets/streamer.hpp"
#include "codec/guarded.hpp"

namespace sori {
namespace {

// With this much time in hand, the page that the decoder stands at comes before one that takes a seek.
constexpr float kUnhurriedSeconds = 0.15F;

}  // namespace

Stream::Stream(std::shared_ptr<const PagedClip> clip, Streamer& streamer)
    : clip_(std::move(clip)), streamer_(streamer) {}

void Stream::expect(const Demand& first) {
  PagePlan plan(*clip_, {&first, 1});
  cache_.follow(plan);
  rest_order_ = streamer_.next_rest_order();
  phase_ = Phase::kResting;
}

void Stream::want(std::span<const Demand> demands) {
  if (!reading_) {
    Phase phase = phase_.load(std::memory_order_relaxed);
    do {
      // This lasts a moment, and until the next call the voice has the pinned runs.
      if (phase == Phase::kEmptying) return;
    } while (!phase_.compare_exchange_weak(phase, Phase::kReading, std::memory_order_acq_rel));
    reading_ = true;
    if (phase == Phase::kEmpty) streamer_.note_return();
  } else if (std::ranges::equal(std::span(planned_).first(planned_count_), demands, PagePlan::still_serves)) {
    return;
  }
  planned_count_ = std::min(demands.size(), planned_.size());
  std::copy_n(demands.begin(), planned_count_, planned_.begin());
  last_run_ = {};
  PagePlan plan(*clip_, demands);
  cache_.follow(plan);
  if (const auto due = due_seconds()) streamer_.request(*this, *due <= plan.urgent_seconds());
}

void Stream::rest() {
  if (!reading_) return;
  reading_ = false;
  last_run_ = {};
  rest_order_.store(streamer_.next_rest_order(), std::memory_order_relaxed);
  phase_.store(Phase::kResting, std::memory_order_release);
  streamer_.note_rest();
}

Run Stream::run_at(Frame frame) {
  if (frame >= last_run_.begin && frame < last_run_.end) return last_run_;
  // A page comes first: if its place is pinned later, the page is still the one that joins those before it.
  const Frame begin = frame / kPageFrames * kPageFrames;
  const std::byte* page = reading_ ? cache_.find(static_cast<std::uint32_t>(frame / kPageFrames)) : nullptr;
  last_run_ = page != nullptr ? Run{page, begin, std::min(begin + kPageFrames, frames())} : clip_->pinned_at(frame);
  return last_run_;
}

std::optional<float> Stream::due_seconds() const {
  const auto request = cache_.most_urgent();
  if (!request || failed()) return std::nullopt;
  return request->due_seconds;
}

Result<> Stream::fetch(CountedMemory& memory) {
  auto request = cache_.most_urgent();
  if (!request) return {};
  if (decoder_ && request->due_seconds > kUnhurriedSeconds) {
    request = cache_.request_for(static_cast<std::uint32_t>(position_ / kPageFrames)).value_or(*request);
  }
  auto done = codec::guarded(clip_->name(), [&] { return read(*request, memory); });
  if (!done) {
    decoder_.reset();
    failed_.store(true, std::memory_order_release);
  }
  return done;
}

std::optional<std::string> Stream::fresh_warning() const {
  return decoder_ ? clip_->fresh_warning(*decoder_) : std::nullopt;
}

Result<> Stream::read(const PageCache::Request& request, CountedMemory& memory) {
  if (!decoder_) {
    auto opened = clip_->open();
    if (!opened) return fail(opened.error());
    decoder_ = std::move(*opened);
    position_ = 0;
  }
  const auto out = cache_.buffer_for(request, kPageFrames * bytes_per_frame(clip_->info), memory);
  if (!out) return fail_in(clip_->name(), out.error().message);
  auto done = clip_->read_page(*decoder_, position_, request.page * kPageFrames, *out);
  if (done) cache_.deliver(request);
  return done;
}

void Stream::empty() {
  Phase resting = Phase::kResting;
  if (!phase_.compare_exchange_strong(resting, Phase::kEmptying, std::memory_order_acq_rel)) return;
  cache_.clear();
  phase_.store(Phase::kEmpty, std::memory_order_release);
  decoder_.reset();
}

}  // namespace sori
