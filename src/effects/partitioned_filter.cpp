#include "effects/partitioned_filter.hpp"

#include <algorithm>

namespace sori::fx {

PartitionedFilter::PartitionedFilter(int size, std::span<const std::vector<float>> responses, int begin, int end,
                                     int channels)
    : size_(size),
      tiles_(size / BinTile::kBins),
      partitions_((end - begin + size - 1) / size),
      transform_(size),
      histories_(channels, {Spectra(tiles_ * partitions_)}),
      product_(tiles_) {
  // The transforms do not scale, so the responses do.
  const float scale = 1 / static_cast<float>(size);
  for (const std::vector<float>& response : responses) {
    Spectra& spectra = responses_.emplace_back(tiles_ * partitions_);
    for (int partition = 0; partition < partitions_; ++partition) {
      const int first = begin + partition * size;
      std::vector<float> window(2 * size);
      for (int i = 0; i < std::min(size, end - first); ++i) window[i] = response[first + i] * scale;
      transform(window.data(), spectra, partition);
    }
  }
}

void PartitionedFilter::clear() {
  for (History& history : histories_) history.filled = 0;
}

void PartitionedFilter::transform(const float* window, Spectra& spectra, int partition) {
  transform_.forward(window, window + size_, &spectra[partition], partitions_);
}

void PartitionedFilter::analyse(int channel, const float* window) {
  History& history = histories_[channel];
  history.newest = (history.newest + partitions_ - 1) % partitions_;
  history.filled = std::min(history.filled + 1, partitions_);
  transform(window, history.spectra, history.newest);
}

void PartitionedFilter::multiply(int channel, int response, int tile) {
  const History& history = histories_[channel];
  const BinTile* inputs = history.spectra.data() + tile * partitions_;
  const BinTile* weights = responses_[response].data() + tile * partitions_;
  const int before_wrap = std::min(history.filled, partitions_ - history.newest);
  BinTile& sum = product_[tile] = {};
  add_products(inputs + history.newest, weights, before_wrap, sum);
  add_products(inputs, weights + before_wrap, history.filled - before_wrap, sum);
}

const float* PartitionedFilter::synthesise() { return transform_.inverse(product_.data()); }

}  // namespace sori::fx
