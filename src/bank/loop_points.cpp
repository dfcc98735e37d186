#include "bank/loop_points.hpp"

#include <fmt/core.h>

#include <cmath>

namespace sori {

Result<LoopRegion> loop_region(const PlayKeys& keys, const AudioInfo& clip, std::optional<LoopRegion> otherwise) {
  LoopRegion region = otherwise.value_or(clip.loop.value_or(LoopRegion{0, clip.frames}));
  if (keys.loop_start) region.start = std::llround(*keys.loop_start * clip.rate);
  if (keys.loop_end) region.end = std::llround(*keys.loop_end * clip.rate);
  if (region.start < region.end && region.end <= clip.frames) return region;
  const auto seconds = [&](Frame frame) { return static_cast<double>(frame) / clip.rate; };
  return fail(fmt::format("a loop from {:g} to {:g} seconds {}; the clip is {:g} seconds long", seconds(region.start),
                          seconds(region.end), region.start == region.end ? "has no frames" : "does not fit",
                          seconds(clip.frames)));
}

}  // namespace sori
