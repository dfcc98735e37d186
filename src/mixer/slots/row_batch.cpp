#include "mixer/slots/row_batch.hpp"

#include <algorithm>
#include <span>

namespace sori {

void RowBatch::open_lane(Sink& sink) {
  if (lane_count_ == static_cast<int>(lanes_.size())) drain();
  sink.lane = lane_count_++;
  lanes_[sink.lane].sink = &sink;
}

// On a surround output, 2D sounds reach only the first two speakers.
int RowBatch::outputs_reached(const Lane& lane) {
  if (lane.sink->outputs <= 2) return lane.sink->outputs;
  const auto is_in_front = [](const ChannelGains& gains) {
    return std::all_of(gains.begin() + 2, gains.end(), [](float gain) { return gain == 0; });
  };
  const auto all_in_front = [&](const auto& rows) {
    return std::all_of(rows.begin(), rows.begin() + lane.count, is_in_front);
  };
  return all_in_front(lane.gains) && (!lane.sloped || all_in_front(lane.slopes)) ? 2 : lane.sink->outputs;
}

void RowBatch::drain() {
  for (Pass& pass : filters_) {
    if (pass.count > 0) filter_blocks({pass.jobs.data(), pass.count});
    pass.count = 0;
  }
  for (Lane& lane : std::span(lanes_.data(), lane_count_)) {
    const float* slopes = lane.sloped ? lane.slopes.front().data() : nullptr;
    mix({lane.rows.data(), lane.count, lane.gains.front().data(), slopes, kMaxChannels}, lane.sink->feed(),
        outputs_reached(lane));
    if (lane.sloped) std::fill_n(lane.slopes.begin(), lane.count, ChannelGains{});
    lane.sloped = false;
    lane.count = 0;
    lane.sink->lane = -1;
  }
  lane_count_ = 0;
}

}  // namespace sori
