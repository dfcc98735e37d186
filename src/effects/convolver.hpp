#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "base/block.hpp"
#include "effects/partitioned_filter.hpp"

namespace sori::fx {

/// Convolution with no delay and an even cost. The head of the response is applied in partitions of one block, at
/// once. The tail is applied in long partitions, which are far cheaper: while one period of input is gathered, the
/// period before it is worked on, a share in each block, and the result of the one before that is played.
class Convolver {
 public:
  /// The responses are of one length.
  Convolver(std::span<const std::vector<float>> responses, int max_channels);

  /// Forgets all input. From now on there are as many channels as this has entries, each the index of a response.
  void restart(std::span<const int> response_of_channel);

  /// Takes a block of channels that lie end to end.
  void process(const float* in, Block& out);

 private:
  struct Channel {
    int response = 0;
    std::array<float, 2 * kBlockFrames> head_window{};
    std::vector<float> gathering;
    std::vector<float> tail_window;
    std::vector<float> finished;
    std::vector<float> playing;
  };

  void work_on_tail();
  void start_period();

  int period_;
  PartitionedFilter head_;
  std::optional<PartitionedFilter> tail_;
  std::vector<Channel> channels_;
  int channel_count_ = 0;
  // How far this period has come: in frames, in steps of the tail's work, and in the cost of those steps.
  int frame_ = 0;
  int step_ = 0;
  double spent_ = 0;
};

}  // namespace sori::fx
