#include "assets/page_plan.hpp"

#include <algorithm>

namespace sori {
namespace {

// With the pages that are only partly covered, and those past a loop's end, this comes to 16 pages at pitch 1: 256 KB
// of stereo floats. Faster voices reach further, so that they have as much time in hand.
constexpr double kReachFramesAtPitch1 = 10 * kPageFrames;
constexpr double kReachSeconds = 0.5;
// A plan is kept until the playhead has gone this far, so even a slow one looks twice as far past what it needs.
constexpr Frame kPlanLife = kPageFrames / 2;

double speed_of(const Demand& demand) { return std::max(demand.speed, 1.0); }

}  // namespace

PagePlan::PagePlan(const PagedClip& clip, std::span<const Demand> demands) : clip_(clip) {
  // If there is not room for everything, what the next block needs comes first.
  for (const Demand& demand : demands) walk(demand, demand.needed + 2 * kPlanLife);
  double seconds = std::min(kReachSeconds, kReachFramesAtPitch1 / clip.info.rate);
  for (const Demand& demand : demands) {
    const Frame reach = std::min(static_cast<Frame>(seconds * speed_of(demand)), kMaxPages * kPageFrames);
    walk(demand, reach);
    if (&demand != demands.data()) continue;
    const Frame urgent = std::max(reach * 3 / 4, demand.needed + 2 * kPlanLife);
    urgent_seconds_ = static_cast<float>(static_cast<double>(urgent) / speed_of(demand));
    // The others are fading out, most often within a few milliseconds.
    seconds /= 4;
  }
}

bool PagePlan::still_serves(const Demand& planned, const Demand& now) {
  return now.path.start == planned.path.start && now.path.end == planned.path.end &&
         now.path.exit == planned.path.exit && now.place >= planned.place &&
         now.place + now.needed <= planned.place + planned.needed + kPlanLife && now.speed <= planned.speed * 1.25;
}

PagePlan::Entry* PagePlan::find(std::uint32_t page) {
  const auto all = entries();
  const auto found = std::ranges::find(all, page, &Entry::page);
  return found == all.end() ? nullptr : &*found;
}

void PagePlan::walk(const Demand& demand, Frame reach) {
  const LoopPath& path = demand.path;
  const Frame last = demand.place + reach;
  Frame first_seam = kNever;
  Frame walked = 0;
  for (Frame place = demand.place; place < last;) {
    const auto [frame, length] = path.at(place);
    const Frame count = std::min(length, last - place);
    add(frame, count, place - demand.place, speed_of(demand));
    place += count;
    walked += count;
    if (count < length) break;
    first_seam = std::min(first_seam, place);
    // After one whole pass the others have nothing new, however many there are.
    if (frame <= path.start) place = path.exit;
  }
  // finish_loop can make any seam the way out, at the last moment.
  if (first_seam != kNever) {
    add(path.end, std::max(demand.needed + kPageFrames, reach - walked), first_seam - 1 - demand.place,
        speed_of(demand));
  }
}

void PagePlan::add(Frame frame, Frame count, Frame distance, double speed) {
  const Frame end = std::min(frame + count, clip_.info.frames);
  for (Frame at = std::max<Frame>(frame, 0); at < end; at = (at / kPageFrames + 1) * kPageFrames) {
    if (clip_.pinned_at(at).samples != nullptr) continue;
    const Entry entry{static_cast<std::uint32_t>(at / kPageFrames),
                      static_cast<float>(static_cast<double>(distance + at - frame) / speed)};
    if (Entry* known = find(entry.page)) {
      known->due_seconds = std::min(known->due_seconds, entry.due_seconds);
    } else if (size_ < entries_.size()) {
      entries_[size_++] = entry;
    }
  }
}

}  // namespace sori
