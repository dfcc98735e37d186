// What HRTF costs apart from mixing the voices.
#include "spatial/hrtf.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <deque>

#include "support/timing.hpp"

namespace {

using namespace sori;
using namespace sori::bench;

constexpr int kRounds = 20;

double least_seconds_of(const std::function<void()>& work) {
  return best_of(kRounds, {[&] { return cpu_seconds_of(work); }})[0];
}

// Several decoders take turns, as those of several buses do, so that none has the cache to itself.
double decode_ns_per_frame(int rate, int buses) {
  constexpr int kBlocks = 200;
  const auto filters = builtin_hrtf(rate);
  std::deque<BinauralDecoder> decoders;
  for (int bus = 0; bus < buses; ++bus) decoders.emplace_back(rate);
  std::array<Row, kFieldChannels> field;
  float phase = 0;
  for (Row& row : field) {
    for (float& sample : row) sample = std::sin(++phase);
  }
  std::array<Row, 2> ears{};
  const double seconds = least_seconds_of([&] {
    for (int block = 0; block < kBlocks; ++block) {
      for (BinauralDecoder& decoder : decoders) decoder.decode(field.data(), *filters, ears[0], ears[1]);
    }
  });
  return 1e9 * seconds / (kBlocks * kBlockFrames * buses);
}

double encode_ns() {
  std::vector<FieldGains> gains(256);
  constexpr int kPasses = 400;
  const double seconds = least_seconds_of([&] {
    for (int pass = 0; pass < kPasses; ++pass) {
      for (FieldGains& one : gains) one = encode_direction(0.6F, 0, -0.8F, static_cast<float>(pass) / kPasses);
    }
  });
  return 1e9 * seconds / static_cast<double>(kPasses * gains.size());
}

}  // namespace

int main() {
  fmt::print("| HRTF | Cost | Target |\n|---|---|---|\n");
  fmt::print("| Decoding one bus at 48 kHz | {:.1f} ns a frame | 15 |\n", decode_ns_per_frame(48'000, 1));
  fmt::print("| Decoding each of eight buses at 48 kHz | {:.1f} ns a frame | 15 |\n", decode_ns_per_frame(48'000, 8));
  fmt::print("| Decoding each of eight buses at 192 kHz | {:.1f} ns a frame | |\n", decode_ns_per_frame(192'000, 8));
  fmt::print("| Encoding a direction | {:.1f} ns | |\n", encode_ns());
  fmt::print("| Making the built-in filters | {:.2f} ms | |\n", 1e3 * least_seconds_of([] { builtin_hrtf(48'000); }));
}
