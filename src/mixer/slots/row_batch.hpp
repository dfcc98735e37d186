#pragma once

#include <array>

#include "dsp/mix.hpp"
#include "dsp/voice_filter.hpp"
#include "mixer/buses/sink.hpp"
#include "mixer/speaker_map.hpp"

namespace sori {

/// Gathers the rows of several voices, so that the filter and mixing kernels can take many at once.
class RowBatch {
 public:
  /// Where to write a voice's channels, unless they can be mixed from where they are. Its filters and routes follow.
  Row* take_rows(int channels) {
    if (row_count_ + channels > kRows) flush();
    row_count_ += channels;
    return &rows_[row_count_ - channels];
  }

  /// The filters of pass 0 run before those of pass 1.
  void filter(int pass, const FilterJob& job) { filters_[pass].jobs[filters_[pass].count++] = job; }

  void route(RowView row, Sink& sink, const ChannelGains& gains) { add(row, sink, gains); }

  void route(RowView row, Sink& sink, const ChannelGains& gains, const ChannelGains& slopes) {
    Lane& lane = add(row, sink, gains);
    lane.slopes[lane.count - 1] = slopes;
    lane.sloped = true;
  }

  void flush() {
    drain();
    row_count_ = 0;
  }

 private:
  static constexpr int kRows = 32;

  // The rows that go to one sink.
  struct Lane {
    Sink* sink = nullptr;
    int count = 0;
    bool sloped = false;
    std::array<RowView, kRows> rows{};
    std::array<ChannelGains, kRows> gains{};
    std::array<ChannelGains, kRows> slopes{};
  };
  struct Pass {
    std::array<FilterJob, kRows> jobs;
    std::size_t count = 0;
  };

  Lane& add(RowView row, Sink& sink, const ChannelGains& gains) {
    if (sink.lane < 0) open_lane(sink);
    Lane& lane = lanes_[sink.lane];
    const int place = lane.count++;
    lane.gains[place] = gains;
    lane.rows[place] = row;
    return lane;
  }
  void open_lane(Sink& sink);
  static int outputs_reached(const Lane& lane);
  void drain();

  std::array<Row, kRows> rows_{};
  int row_count_ = 0;
  std::array<Lane, 32> lanes_{};
  int lane_count_ = 0;
  std::array<Pass, 2> filters_{};
};

}  // namespace sori
