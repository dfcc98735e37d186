#pragma once

#include <kiss_fftr.h>

#include <span>
#include <vector>

#include "dsp/spectral_product.hpp"

namespace sori::fx {

/// Overlap-save convolution with a stretch of some responses, cut into partitions of one size. Each `size` frames of a
/// channel take one analyse(), a multiply() for every tile and one synthesise(), which the caller can spread over time.
/// One channel's steps must all be done before the next channel's begin.
class PartitionedFilter {
 public:
  /// `size` is a multiple of BinTile::kBins. It covers frames [begin, end) of the responses.
  PartitionedFilter(int size, std::span<const std::vector<float>> responses, int begin, int end, int channels);
  PartitionedFilter(const PartitionedFilter&) = delete;
  PartitionedFilter& operator=(const PartitionedFilter&) = delete;

  int size() const { return size_; }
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
  std::vector<char> forward_memory_;
  std::vector<char> inverse_memory_;
  kiss_fftr_cfg forward_;
  kiss_fftr_cfg inverse_;
  std::vector<Spectra> responses_;
  std::vector<History> histories_;
  std::vector<kiss_fft_cpx> bins_;
  std::vector<float> output_;
};

}  // namespace sori::fx
