#include "effects/partitioned_filter.hpp"

#include <algorithm>

namespace sori::fx {
namespace {

kiss_fftr_cfg plan_transform(int points, bool inverse, std::vector<char>& memory) {
  std::size_t bytes = 0;
  kiss_fftr_alloc(points, inverse ? 1 : 0, nullptr, &bytes);
  memory.resize(bytes);
  return kiss_fftr_alloc(points, inverse ? 1 : 0, memory.data(), &bytes);
}

}  // namespace

PartitionedFilter::PartitionedFilter(int size, std::span<const std::vector<float>> responses, int begin, int end,
                                     int channels)
    : size_(size),
      tiles_(size / BinTile::kBins + 1),
      partitions_((end - begin + size - 1) / size),
      forward_(plan_transform(2 * size, false, forward_memory_)),
      inverse_(plan_transform(2 * size, true, inverse_memory_)),
      histories_(channels, {Spectra(tiles_ * partitions_)}),
      bins_(tiles_ * BinTile::kBins),
      output_(2 * size) {
  // The transforms do not scale, so the responses do.
  const float scale = 0.5F / static_cast<float>(size);
  for (const std::vector<float>& response : responses) {
    Spectra& spectra = responses_.emplace_back(tiles_ * partitions_);
    for (int partition = 0; partition < partitions_; ++partition) {
      const int first = begin + partition * size;
      std::ranges::fill(output_, 0.0F);
      for (int i = 0; i < std::min(size, end - first); ++i) output_[i] = response[first + i] * scale;
      transform(output_.data(), spectra, partition);
    }
  }
}

void PartitionedFilter::clear() {
  for (History& history : histories_) history.filled = 0;
}

void PartitionedFilter::transform(const float* window, Spectra& spectra, int partition) {
  kiss_fftr(forward_, window, bins_.data());
  for (int tile = 0; tile < tiles_; ++tile) {
    BinTile split;
    for (int i = 0; i < BinTile::kBins; ++i) {
      split.real[i] = bins_[tile * BinTile::kBins + i].r;
      split.imaginary[i] = bins_[tile * BinTile::kBins + i].i;
    }
    spectra[tile * partitions_ + partition] = split;
  }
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
  BinTile sum{};
  add_products(inputs + history.newest, weights, before_wrap, sum);
  add_products(inputs, weights + before_wrap, history.filled - before_wrap, sum);
  for (int i = 0; i < BinTile::kBins; ++i) bins_[tile * BinTile::kBins + i] = {sum.real[i], sum.imaginary[i]};
}

const float* PartitionedFilter::synthesise() {
  kiss_fftri(inverse_, bins_.data(), output_.data());
  return output_.data() + size_;
}

}  // namespace sori::fx
