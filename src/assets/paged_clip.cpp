#include "assets/paged_clip.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "assets/samples.hpp"

namespace sori {
namespace {

// How long a pinned run lasts. A compressed clip has only to start a decoder in that time; a stream waits for a disk.
constexpr double kCompressedPinSeconds = 0.15;
constexpr double kStreamedPinSeconds = 0.35;
// The resampler reads a little before where a voice starts.
constexpr Frame kPinMargin = 512;
// Decoding this far is about as quick as a seek, and is seamless even in a format whose seeks are not exact.
constexpr Frame kReadOnFrames = 8 * kPageFrames;
// The head says little about the rest, which may fade in.
constexpr float kLeastPagedLevel = 0.1F;

}  // namespace

Result<std::shared_ptr<Clip>> PagedClip::make(ClipInfo info, std::string name, Decoder& decoder, Reopen reopen,
                                              CountedMemory& memory) {
  auto clip = std::make_shared<PagedClip>();
  clip->info = std::move(info);
  clip->name_ = std::move(name);
  clip->reopen_ = std::move(reopen);
  clip->memory_ = &memory;
  Frame position = 0;
  for (const Frame frame : {Frame{0}, clip->info.loop.value_or(LoopRegion{}).start}) {
    if (auto pinned = clip->pin_with(decoder, position, frame); !pinned) return fail(pinned.error());
  }
  for (const Pin* pin = clip->pins_.get(); pin != nullptr; pin = pin->older.get()) {
    clip->info.bytes += size_of(pin->buffer);
  }
  if (auto warning = clip->fresh_warning(decoder)) clip->info.warnings.push_back(std::move(*warning));
  const Run head = clip->pinned_at(0);
  clip->level = std::max(kLeastPagedLevel, estimate_level(clip->info, head.samples, head.end));
  return clip;
}

std::optional<std::string> PagedClip::fresh_warning(const Decoder& decoder) const {
  const std::vector<std::string>& warnings = decoder.info().warnings;
  if (warnings.empty() || std::ranges::count(info.warnings, warnings.back()) > 0) return std::nullopt;
  return warned_.exchange(true) ? std::nullopt : std::optional(warnings.back());
}

Run PagedClip::pinned_at(Frame frame) const {
  for (const Pin* pin = newest_.load(std::memory_order_acquire); pin != nullptr; pin = pin->older.get()) {
    if (frame >= pin->run.begin && frame < pin->run.end) return pin->run;
  }
  return {};
}

Frame PagedClip::pin_frames() const {
  return static_cast<Frame>(info.rate * (info.hold == Hold::kStreamed ? kStreamedPinSeconds : kCompressedPinSeconds));
}

Run PagedClip::unpinned_part(Frame frame) const {
  Run part{.begin = std::max<Frame>(0, frame - kPinMargin) / kPageFrames * kPageFrames,
           .end = std::min(info.frames, ((frame + pin_frames()) / kPageFrames + 1) * kPageFrames)};
  while (part.begin < part.end && pinned_at(part.begin).samples != nullptr) part.begin = pinned_at(part.begin).end;
  while (part.begin < part.end && pinned_at(part.end - 1).samples != nullptr) part.end = pinned_at(part.end - 1).begin;
  return part;
}

Result<> PagedClip::pin(Frame frame) const {
  const std::scoped_lock lock(pinning_);
  frame = std::clamp<Frame>(frame, 0, info.frames);
  if (const Run part = unpinned_part(frame); part.begin >= part.end) return {};
  Frame position = 0;
  return open().and_then([&](const auto& decoder) { return pin_with(*decoder, position, frame); });
}

Result<> PagedClip::pin_with(Decoder& decoder, Frame& position, Frame frame) const {
  Run run = unpinned_part(frame);
  if (run.begin >= run.end) return {};
  const std::size_t stride = bytes_per_frame(info);
  // Pages that are skipped pass through the buffer too, so it has room for one even when the clip ends sooner.
  auto buffer = memory_->allocate(std::max(run.end - run.begin, std::min(kPageFrames, info.frames)) * stride);
  if (!buffer) return fail_in(name_, buffer.error().message);
  for (Frame page = run.begin; page < run.end; page += kPageFrames) {
    if (auto read = read_page(decoder, position, page, buffer->get() + (page - run.begin) * stride); !read) return read;
  }
  run.samples = buffer->get();
  pins_ = std::make_unique<Pin>(Pin{run, std::move(*buffer), std::move(pins_)});
  newest_.store(pins_.get(), std::memory_order_release);
  return {};
}

Result<> PagedClip::read_page(Decoder& decoder, Frame& position, Frame frame, std::byte* out) const {
  // A page that follows a pinned run is reached the way that run was, so that the two join whatever the format.
  const Run before = pinned_at(frame - 1);
  Frame approach = before.samples != nullptr ? before.begin : frame;
  if (approach <= kReadOnFrames) approach = 0;
  if (position > frame || position < approach - kReadOnFrames) {
    if (auto sought = decoder.seek(approach); !sought) return sought;
    position = approach;
  }
  while (position <= frame) {
    const Frame count = std::min(kPageFrames, info.frames - position);
    const auto read = read_frames(decoder, info, out, count);
    if (!read) return fail(read.error());
    if (*read < count) {
      return fail_in(name_, fmt::format("it can be read only to frame {} of {}", position + *read, info.frames));
    }
    position += kPageFrames;
  }
  return {};
}

}  // namespace sori
