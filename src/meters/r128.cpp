#include "meters/r128.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <new>

#include "codec/speakers.hpp"

namespace sori {
namespace {

// The weighting filter rings on after a sound, ever more faintly. This is under the last bit of 24-bit audio.
constexpr double kQuietestLufs = -150;

// With the arguments checked, running out of memory is the only way for libebur128 to fail.
void expect_memory(int status) {
  if (status == EBUR128_ERROR_NOMEM) throw std::bad_alloc();
}

// BS.1770 leaves out the LFE, and gives 1.5 dB more to speakers between 60 and 120 degrees from the front.
int weight_of(std::uint32_t speaker, std::uint32_t speakers) {
  constexpr std::uint32_t kBackBits = 0x30;
  constexpr std::uint32_t kSideBits = 0x600;
  if (speaker == codec::kLowFrequencySpeaker) return EBUR128_UNUSED;
  // Beside side speakers the back ones are truly behind.
  const std::uint32_t surrounds = (speakers & kSideBits) != 0 ? kSideBits : kBackBits;
  return (speaker & surrounds) != 0 ? EBUR128_LEFT_SURROUND : EBUR128_CENTER;
}

}  // namespace

R128::R128(int rate, int channels, std::uint32_t speakers, Past past)
    : state_(ebur128_init(channels, rate,
                          EBUR128_MODE_I | EBUR128_MODE_LRA | EBUR128_MODE_TRUE_PEAK |
                              (past == Past::kBounded ? EBUR128_MODE_HISTOGRAM : 0))) {
  if (!state_) throw std::bad_alloc();
  weigh(codec::checked_speakers(speakers, channels));
}

void R128::weigh(std::uint32_t speakers) {
  if (speakers == 0) speakers = codec::usual_speakers(channels());
  std::uint32_t rest = speakers;
  for (int c = 0; c < channels(); ++c, rest &= rest - 1) {
    ebur128_set_channel(state_.get(), c, weight_of(1U << std::countr_zero(rest), speakers));
  }
}

void R128::set_channels(int channels) {
  earlier_peak_ = true_peak();
  expect_memory(ebur128_change_parameters(state_.get(), channels, state_->samplerate));
  weigh(0);
}

void R128::add(std::span<const float> samples) {
  const std::size_t frames = samples.size() / channels();
  expect_memory(ebur128_add_frames_float(state_.get(), samples.data(), frames));
  frames_ += static_cast<Frame>(frames);
}

double R128::true_peak() const {
  double highest = earlier_peak_;
  for (int c = 0; c < channels(); ++c) {
    double peak = 0;
    ebur128_true_peak(state_.get(), c, &peak);
    highest = std::max(highest, peak);
  }
  return highest;
}

Loudness R128::read() const {
  constexpr unsigned long kGateMilliseconds = 400;
  Loudness loudness{.true_peak_db = 20 * std::log10(true_peak())};
  ebur128_loudness_momentary(state_.get(), &loudness.momentary_lufs);
  ebur128_loudness_shortterm(state_.get(), &loudness.short_term_lufs);
  ebur128_loudness_range(state_.get(), &loudness.range_lu);
  const unsigned long milliseconds = std::max(1UL, static_cast<unsigned long>(frames_ * 1000 / state_->samplerate));
  if (milliseconds <= kGateMilliseconds) {
    ebur128_loudness_window(state_.get(), milliseconds, &loudness.integrated_lufs);
  } else {
    ebur128_loudness_global(state_.get(), &loudness.integrated_lufs);
  }
  for (double* lufs : {&loudness.momentary_lufs, &loudness.short_term_lufs, &loudness.integrated_lufs}) {
    if (*lufs < kQuietestLufs) *lufs = Loudness::kSilence;
  }
  return loudness;
}

}  // namespace sori
