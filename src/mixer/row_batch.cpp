#include "mixer/row_batch.hpp"

#include <span>
#include <utility>

#include "dsp/mix.hpp"

namespace sori {

void RowBatch::open_lane(Sink& sink) {
  if (lane_count_ == static_cast<int>(lanes_.size())) drain();
  sink.lane = lane_count_++;
  lanes_[sink.lane].sink = &sink;
}

void RowBatch::drain() {
  if (conversion_count_ > 0) convert_blocks(conversions_.data(), std::exchange(conversion_count_, 0));
  for (Pass& pass : filters_) {
    if (pass.count > 0) filter_blocks({pass.jobs.data(), pass.count});
    pass.count = 0;
  }
  for (Lane& lane : std::span(lanes_.data(), lane_count_)) {
    const float* slopes = lane.sloped ? lane.slopes.front().data() : nullptr;
    mix({rows_.data(), lane.count, lane.gains.front().data(), slopes, kMaxChannels, lane.picks.data()},
        lane.sink->feed(), lane.sink->outputs);
    if (lane.sloped) std::fill_n(lane.slopes.begin(), lane.count, ChannelGains{});
    lane.sloped = false;
    lane.count = 0;
    lane.sink->lane = -1;
  }
  lane_count_ = 0;
}

}  // namespace sori
