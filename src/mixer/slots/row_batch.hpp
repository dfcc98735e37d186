#pragma once

#include <array>

#include "dsp/convert.hpp"
#include "dsp/voice_filter.hpp"
#include "mixer/buses/sink.hpp"
#include "mixer/speaker_map.hpp"

namespace sori {

/// Gathers the rows of several voices, so that the filter and mixing kernels can take many at once.
class RowBatch {
 public:
  /// Where to write a voice's channels. Its filters and its routes follow.
  Row* take_rows(int channels) {
    if (row_count_ + channels > kRows) flush();
    row_count_ += channels;
    return &rows_[row_count_ - channels];
  }

  /// Has a row filled from these samples before anything else is done with it.
  void convert(const std::int16_t* samples, Row& row) { conversions_[conversion_count_++] = {samples, &row}; }

  /// The filters of pass 0 run before those of pass 1.
  void filter(int pass, const FilterJob& job) { filters_[pass].jobs[filters_[pass].count++] = job; }

  void route(const Row& row, Sink& sink, const ChannelGains& gains) { add(row, sink, gains); }

  void route(const Row& row, Sink& sink, const ChannelGains& gains, const ChannelGains& slopes) {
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
    std::array<std::uint8_t, kRows> picks{};
    std::array<ChannelGains, kRows> gains{};
    std::array<ChannelGains, kRows> slopes{};
  };
  struct Pass {
    std::array<FilterJob, kRows> jobs;
    std::size_t count = 0;
  };

  Lane& add(const Row& row, Sink& sink, const ChannelGains& gains) {
    if (sink.lane < 0) open_lane(sink);
    Lane& lane = lanes_[sink.lane];
    const int place = lane.count++;
    lane.gains[place] = gains;
    lane.picks[place] = static_cast<std::uint8_t>(&row - rows_.data());
    return lane;
  }
  void open_lane(Sink& sink);
  static int outputs_reached(const Lane& lane);
  void drain();

  std::array<Row, kRows> rows_{};
  int row_count_ = 0;
  std::array<MonoBlock, kRows> conversions_{};
  int conversion_count_ = 0;
  std::array<Lane, 32> lanes_{};
  int lane_count_ = 0;
  std::array<Pass, 2> filters_{};
};

}  // namespace sori
