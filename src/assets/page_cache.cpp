#include "assets/page_cache.hpp"

#include <algorithm>

namespace sori {

void PageCache::follow(PagePlan& plan) {
  constexpr float kHasSlot = -1;
  int used = used_.load(std::memory_order_relaxed);
  for (Slot& slot : std::span(slots_).first(used)) {
    const std::uint32_t word = slot.word.load(std::memory_order_relaxed);
    if (word == 0) continue;
    if (PagePlan::Entry* entry = plan.find(word >> 2)) {
      slot.due_seconds.store(entry->due_seconds, std::memory_order_relaxed);
      entry->due_seconds = kHasSlot;
    } else {
      slot.word.store(0, std::memory_order_release);
    }
  }
  int free = 0;
  for (const PagePlan::Entry& entry : plan.entries()) {
    if (entry.due_seconds == kHasSlot) continue;
    while (slots_[free].word.load(std::memory_order_relaxed) != 0) ++free;
    slots_[free].due_seconds.store(entry.due_seconds, std::memory_order_relaxed);
    slots_[free].word.store(word_of(entry.page, kRequested), std::memory_order_release);
    used = std::max(used, free + 1);
  }
  used_.store(used, std::memory_order_release);
}

int PageCache::slot_with(std::uint32_t word) const {
  for (int i = used_.load(std::memory_order_acquire); i-- > 0;) {
    if (slots_[i].word.load(std::memory_order_acquire) == word) return i;
  }
  return -1;
}

const std::byte* PageCache::find(std::uint32_t page) const {
  const int slot = slot_with(word_of(page, kReady));
  return slot < 0 ? nullptr : slots_[slot].samples;
}

std::optional<PageCache::Request> PageCache::request_for(std::uint32_t page) const {
  const int slot = slot_with(word_of(page, kRequested));
  if (slot < 0) return std::nullopt;
  return Request{slot, page, slots_[slot].due_seconds.load(std::memory_order_relaxed)};
}

std::optional<PageCache::Request> PageCache::most_urgent() const {
  std::optional<Request> best;
  for (int i = used_.load(std::memory_order_acquire); i-- > 0;) {
    const std::uint32_t word = slots_[i].word.load(std::memory_order_acquire);
    if ((word & kRequested) == 0) continue;
    const float due = slots_[i].due_seconds.load(std::memory_order_relaxed);
    if (!best || due < best->due_seconds) best = Request{i, word >> 2, due};
  }
  return best;
}

Result<std::byte*> PageCache::buffer_for(const Request& request, std::size_t bytes, CountedMemory& memory) {
  buffers_.resize(std::max<std::size_t>(buffers_.size(), request.slot + 1));
  Buffer& buffer = buffers_[request.slot];
  for (int i = 0; i < std::ssize(buffers_); ++i) {
    if (i == request.slot || !buffers_[i] || slots_[i].word.load(std::memory_order_acquire) != 0) continue;
    Buffer spare = std::move(buffers_[i]);
    if (!buffer) buffer = std::move(spare);
  }
  if (!buffer) {
    auto allocated = memory.allocate(bytes);
    if (!allocated) return fail(allocated.error());
    buffer = std::move(*allocated);
  }
  slots_[request.slot].samples = buffer.get();
  return buffer.get();
}

void PageCache::deliver(const Request& request) {
  std::uint32_t expected = word_of(request.page, kRequested);
  slots_[request.slot].word.compare_exchange_strong(expected, word_of(request.page, kReady), std::memory_order_acq_rel);
}

void PageCache::clear() {
  for (Slot& slot : slots_) slot.word.store(0, std::memory_order_relaxed);
  used_.store(0, std::memory_order_relaxed);
  buffers_.clear();
}

}  // namespace sori
