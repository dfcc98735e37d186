#pragma once

#include <span>
#include <vector>

#include "dsp/fast_convolution.hpp"

namespace sori::fx {

/// Overlap-save convolution with a stretch of some responses, cut into partitions of one size. Each `size` frames of a
/// channel take one analyse(), a multiply() for every tile and one synthesise(), which the caller can spread over time.
/// One channel's steps must all be done before the next channel's begin.
class PartitionedFilter {
 public:
  /// `size` is a power of two, at least kBlockFrames. It covers frames [begin, end) of the responses.
  PartitionedFilter(int size, std::span<const std::vector<float>> responses, int begin, int end, int channels);

  int tiles() const { return tiles_; }
  int partitions() const { return partitions_; }

  /// Forgets all input, in a time that does not depend on the response's length.
  void clear();

  /// `window` holds the `size` frames before, and then the new ones.
  void analyse(int channel, const float* window);
  void multiply(int channel, int response, int tile);
  /// The `size` frames of output, valid until the next call.
  const float* synthesise();

 private:
  // The spectra of one tile lie together, so that multiply() reads memory in order.
  using Spectra = std::vector<BinTile>;

  struct History {
    Spectra spectra;
    // A ring that is filled backwards, so that age and index rise together.
    int newest = 0;
    int filled = 0;
  };

  void transform(const float* window, Spectra& spectra, int partition);

  int size_;
  int tiles_;
  int partitions_;
  ConvolutionTransform transform_;
  std::vector<Spectra> responses_;
  std::vector<History> histories_;
  Spectra product_;
};

}  // namespace sori::fx
