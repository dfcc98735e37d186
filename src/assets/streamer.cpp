#include "assets/streamer.hpp"

#include <algorithm>
#include <limits>

#include "base/wake.hpp"

namespace sori {
namespace {

// One is enough for the decoding. The others go on while it waits for a slow file.
constexpr std::size_t kStreamingThreads = 3;

}  // namespace

Streamer::Streamer(bool offline, std::pmr::memory_resource* memory, const Logger& logger)
    : offline_(offline), logger_(logger), memory_(memory) {}

Streamer::~Streamer() {
  {
    const Lock lock(mutex_);
    stopping_ = true;
  }
  wake_all(signal_);
  for (std::thread& thread : threads_) thread.join();
}

std::shared_ptr<Feed> Streamer::open(std::shared_ptr<const PagedClip> clip, const Demand& first) {
  Entries made;
  const auto entry = made.emplace(made.end(), std::move(clip), *this);
  if (!offline_) entry->stream.expect(first);
  {
    const Lock lock(mutex_);
    entries_.splice(entries_.end(), made);
    while (!offline_ && threads_.size() < kStreamingThreads) threads_.emplace_back([this] { run(); });
  }
  newly_resting_ = true;
  wake();
  return {&entry->stream, [this, entry](Feed*) { drop(entry); }};
}

void Streamer::drop(Entries::iterator entry) {
  Lock lock(mutex_);
  dropped_.splice(dropped_.end(), entry->parked ? parked_ : entries_, entry);
  while (offline_ && close_dropped(lock)) {
  }
  lock.unlock();
  wake();
}

void Streamer::request(Stream& stream, bool urgent) {
  if (offline_) {
    while (stream.due_seconds()) fetch(stream);
  } else if (urgent) {
    wake();
  }
}

void Streamer::note_rest() {
  newly_resting_ = true;
  if (!offline_) return wake();
  Lock lock(mutex_);
  update_parking();
  empty_oldest_resting(lock);
}

void Streamer::wake() { wake_one(signal_); }

void Streamer::run() {
  for (;;) {
    const std::uint32_t seen = signal_;
    Lock lock(mutex_);
    if (stopping_) return;
    update_parking();
    if (close_dropped(lock) || empty_oldest_resting(lock) || fetch_most_urgent(lock)) continue;
    lock.unlock();
    sleep_on(signal_, seen);
  }
}

void Streamer::fetch(Stream& stream) {
  if (const auto fetched = stream.fetch(memory_); !fetched) logger_.error(fetched.error().message);
  if (const auto warning = stream.fresh_warning()) logger_.warn(*warning);
}

void Streamer::update_parking() {
  const auto move_misplaced = [](Entries& from, Entries& to) {
    for (auto next = from.begin(); next != from.end();) {
      const auto entry = next++;
      if (entry->parked == (entry->stream.phase() == Stream::Phase::kEmpty)) continue;
      entry->parked = !entry->parked;
      to.splice(to.end(), from, entry);
    }
  };
  move_misplaced(entries_, parked_);
  if (!newly_returned_.exchange(false)) return;
  move_misplaced(parked_, entries_);
  newly_resting_ = true;
}

bool Streamer::close_dropped(Lock& lock) {
  const auto entry = std::ranges::find(dropped_, false, &Entry::claimed);
  if (entry == dropped_.end()) return false;
  Entries closing;
  closing.splice(closing.end(), dropped_, entry);
  lock.unlock();
  closing.clear();
  lock.lock();
  return true;
}

bool Streamer::empty_oldest_resting(Lock& lock) {
  if (!newly_resting_.exchange(false)) return false;
  std::vector<std::pair<std::uint64_t, Entry*>> resting;
  for (Entry& entry : entries_) {
    if (!entry.claimed && entry.stream.phase() == Stream::Phase::kResting) {
      resting.emplace_back(entry.stream.rest_order(), &entry);
    }
  }
  if (resting.size() <= kMaxResting) return false;
  std::ranges::nth_element(resting, resting.end() - kMaxResting);
  resting.resize(resting.size() - kMaxResting);
  for (const auto& [order, entry] : resting) entry->claimed = true;
  lock.unlock();
  for (const auto& [order, entry] : resting) entry->stream.empty();
  lock.lock();
  for (const auto& [order, entry] : resting) entry->claimed = false;
  newly_resting_ = true;
  return true;
}

bool Streamer::fetch_most_urgent(Lock& lock) {
  // A voice that is not being heard yet gives way to one that is about to run out.
  constexpr float kRestingDelaySeconds = 0.1F;
  Entry* chosen = nullptr;
  float soonest = std::numeric_limits<float>::infinity();
  for (Entry& entry : entries_) {
    const Stream::Phase phase = entry.stream.phase();
    if (entry.claimed) continue;
    if (std::ranges::count(busy_clips_, &entry.stream.clip()) > 0) continue;
    const float due =
        entry.stream.due_seconds().value_or(soonest) + (phase == Stream::Phase::kReading ? 0 : kRestingDelaySeconds);
    if (due < soonest) {
      soonest = due;
      chosen = &entry;
    }
  }
  if (chosen == nullptr) return false;
  chosen->claimed = true;
  busy_clips_.push_back(&chosen->stream.clip());
  lock.unlock();
  fetch(chosen->stream);
  lock.lock();
  std::erase(busy_clips_, &chosen->stream.clip());
  chosen->claimed = false;
  // While it was claimed it was not counted among those that rest.
  if (chosen->stream.phase() == Stream::Phase::kResting) newly_resting_ = true;
  return true;
}

}  // namespace sori
