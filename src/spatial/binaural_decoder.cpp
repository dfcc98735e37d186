// Partitioned overlap-save convolution: each channel is transformed once a block, and each ear is transformed back.
#include <algorithm>
#include <cassert>

#include "spatial/hrtf.hpp"
#include "spatial/hrtf_filters.hpp"

namespace sori {
namespace {

constexpr int kCrossoversPerSecond = 50;
constexpr Row kSilentFieldRow{};

void move_towards(const FieldSpectra& target, float share, FieldSpectra& spectra) {
  for (std::size_t t = 0; t < spectra.size(); ++t) {
    for (int i = 0; i < fx::BinTile::kBins; ++i) {
      spectra[t].real[i] += share * (target[t].real[i] - spectra[t].real[i]);
      spectra[t].imaginary[i] += share * (target[t].imaginary[i] - spectra[t].imaginary[i]);
    }
  }
}

}  // namespace

struct BinauralDecoder::State {
  using Parts = std::vector<HrtfFilters::Part>;

  explicit State(int rate)
      : blocks(hrtf_blocks(rate)),
        crossover_blocks(std::max(1, rate / (kCrossoversPerSecond * kBlockFrames))),
        history(blocks),
        filters(blocks),
        old_filters(blocks) {}

  void change_to(const HrtfFilters& next);
  void take(const Row* field);
  void filter(const Parts& parts, int ear, Row& out);
  float old_share() const { return static_cast<float>(crossing) / static_cast<float>(crossover_blocks); }

  const int blocks;
  const int crossover_blocks;
  std::array<Row, kFieldChannels> last_field{};
  fx::ConvolutionTransform transform{kBlockFrames};
  // A ring of the latest blocks' spectra.
  std::vector<FieldSpectra> history;
  int newest = 0;
  // Copies, since a crossover outlasts the caller's hold on the old filters.
  Parts filters;
  Parts old_filters;
  std::uint64_t filters_id = 0;
  // Blocks left of the crossover, and of the tail.
  int crossing = 0;
  int ringing = 0;
};

void BinauralDecoder::State::change_to(const HrtfFilters& next) {
  assert(next.parts().size() == filters.size());
  if (ringing > 0) {
    // What is heard now, which may be partway through a crossover, is where this one starts.
    const float share = 1 - old_share();
    for (int part = 0; part < blocks; ++part) {
      for (int ear = 0; ear < kEars; ++ear) move_towards(filters[part][ear], share, old_filters[part][ear]);
    }
  }
  crossing = ringing > 0 ? crossover_blocks : 0;
  std::ranges::copy(next.parts(), filters.begin());
  filters_id = next.id();
}

void BinauralDecoder::State::take(const Row* field) {
  // The ring still holds the end of the last sound, which has been heard in full.
  if (ringing == 0) std::ranges::fill(history, FieldSpectra{});
  ringing = field != nullptr ? blocks : ringing - 1;
  newest = (newest + blocks - 1) % blocks;
  for (int c = 0; c < kFieldChannels; ++c) {
    const Row& row = field != nullptr ? field[c] : kSilentFieldRow;
    transform.forward(last_field[c].data(), row.data(), &history[newest][c], kFieldChannels);
    last_field[c] = row;
  }
}

void BinauralDecoder::State::filter(const Parts& parts, int ear, Row& out) {
  std::array<fx::BinTile, kFieldTiles> sum{};
  for (int age = 0; age < blocks; ++age) {
    const FieldSpectra& signal = history[(newest + age) % blocks];
    for (int t = 0; t < kFieldTiles; ++t)
      fx::add_products(&signal[t * kFieldChannels], &parts[age][ear][t * kFieldChannels], kFieldChannels, sum[t]);
  }
  std::copy_n(transform.inverse(sum.data()), kBlockFrames, out.begin());
}

BinauralDecoder::BinauralDecoder(int rate) : state_(std::make_unique<State>(rate)) {}

BinauralDecoder::~BinauralDecoder() = default;

void BinauralDecoder::decode(const Row* field, const HrtfFilters& filters, Row& left, Row& right) {
  State& state = *state_;
  if (field == nullptr && !is_ringing()) return;
  if (filters.id() != state.filters_id) state.change_to(filters);
  state.take(field);
  for (int ear = 0; ear < kEars; ++ear) {
    Row heard;
    state.filter(state.filters, ear, heard);
    if (state.crossing > 0) {
      Row old;
      state.filter(state.old_filters, ear, old);
      const float share = state.old_share();
      const float slope = -1 / static_cast<float>(state.crossover_blocks * kBlockFrames);
      for (int i = 0; i < kBlockFrames; ++i) heard[i] += (share + slope * static_cast<float>(i)) * (old[i] - heard[i]);
    }
    Row& out = ear == 0 ? left : right;
    for (int i = 0; i < kBlockFrames; ++i) out[i] += heard[i];
  }
  state.crossing = is_ringing() ? std::max(0, state.crossing - 1) : 0;
}

bool BinauralDecoder::is_ringing() const { return state_->ringing > 0; }

}  // namespace sori
