// Every kernel, on every instruction set that this machine has, against plain arithmetic.

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <cmath>
#include <random>

#include "dsp/convert.hpp"
#include "dsp/filter_sections.hpp"
#include "dsp/mix.hpp"
#include "dsp/resample.hpp"
#include "dsp/sinc_ladder.hpp"
#include "dsp/voice_filter.hpp"
#include "effects/filter_design.hpp"
#include "support/every_target.hpp"
#include "support/signals.hpp"

namespace sori::test {
namespace {

using Kernels = EveryTarget;
INSTANTIATE_TEST_SUITE_P(On, Kernels, every_target(), target_name);

Row noise_row(std::uint32_t seed) {
  Row row;
  std::ranges::copy(noise(kBlockFrames, seed), row.begin());
  return row;
}

TEST_P(Kernels, Resample) {
  const Samples source = noise(40'000);
  std::mt19937_64 random(1);
  for (const double step : {0.01, 0.5, 0.92, 1.1, 1.3, 1.9, 7.0, 100.0}) {
    for (const double glide : {0.0, 1e-3, -1e-3}) {
      const SincTable& table = SincLadder::shared().choose(step, 44'100);
      const Sweep sweep{random() % (5 * kOneFrame), static_cast<std::uint64_t>(step * kOneFrame),
                        static_cast<std::int64_t>(glide * step * kOneFrame)};
      Samples out(272);
      resample(source.data(), sweep, table, out.data(), static_cast<int>(out.size()));
      for (int i = 0; i < static_cast<int>(out.size()); ++i) {
        const std::uint64_t position = sweep.position_after(i);
        const double phase = std::ldexp(static_cast<double>(position % kOneFrame), table.phase_bits() - 32);
        const float* row = table.rows() + 2 * table.taps() * static_cast<int>(phase);
        double sum = 0;
        for (int t = 0; t < table.taps(); ++t) {
          sum += source[position / kOneFrame + t] *
                 (row[t] + (phase - std::floor(phase) - 0.5) * 0x1p32 * row[table.taps() + t]);
        }
        ASSERT_NEAR(out[i], sum, 1e-6) << "step " << step << ", glide " << glide << ", frame " << i;
      }
    }
  }
}

TEST_P(Kernels, ResampleFrom16BitsAgreesWithFloat) {
  std::mt19937_64 random(1);
  for (const double step : {0.01, 0.5, 0.92, 1.1, 1.3, 1.9, 4.8}) {
    const SincTable& table = SincLadder::shared().choose(step, 44'100);
    std::vector<std::int16_t> whole(2000);
    for (std::int16_t& sample : whole) sample = static_cast<std::int16_t>(random());
    // The first frame meets the one signal that takes its sum highest, where an overflow would show.
    const Sweep sweep{kOneFrame / 2, static_cast<std::uint64_t>(step * kOneFrame), 1000};
    const float* const row = table.rows() + (table.taps() << table.phase_bits());
    for (int t = 0; t < table.taps(); ++t) whole[t] = row[t] > 0 ? -32'768 : 32'767;
    Samples source;
    for (const std::int16_t sample : whole) source.push_back(static_cast<float>(sample) / 32'768);
    Samples expected(272);
    Samples out(272);
    resample(source.data(), sweep, table, expected.data(), 272);
    resample(whole.data(), sweep, table, out.data(), 272);
    double error = 0;
    for (std::size_t i = 0; i < out.size(); ++i) error += std::pow(out[i] - expected[i], 2) / 272;
    EXPECT_LT(10 * std::log10(3 * error), -100) << "step " << step;
  }
}

TEST_P(Kernels, Mix) {
  std::array rows{noise_row(1), noise_row(2), noise_row(3)};
  std::vector<std::int16_t> mono(kBlockFrames);
  std::vector<std::int16_t> stereo(2 * kBlockFrames + 1, -1);
  for (int i = 0; i < kBlockFrames; ++i) {
    mono[i] = static_cast<std::int16_t>(rows[1][i] * 32'767);
    stereo[2 * i + 1] = static_cast<std::int16_t>(rows[2][i] * 32'767);
    rows[1][i] = static_cast<float>(mono[i]) / 32'768;
    rows[2][i] = static_cast<float>(stereo[2 * i + 1]) / 32'768;
  }
  const std::array<RowView, 3> views{
      {{rows.data()}, {mono.data(), RowView::Form::k16Bit}, {&stereo[1], RowView::Form::kEveryOther16Bit}}};
  const Samples gains = noise(3 * kMaxChannels, 4);
  const Samples slopes = noise(3 * kMaxChannels, 5, 0.01F);
  for (int outputs = 1; outputs <= kMaxChannels; ++outputs) {
    for (const bool sloped : {false, true}) {
      Block out;
      out.fill(noise_row(6));
      const Row before = out[0];
      mix({views.data(), 3, gains.data(), sloped ? slopes.data() : nullptr, kMaxChannels}, out.data(), outputs);
      for (int c = 0; c < kMaxChannels; ++c) {
        for (int i = 0; i < kBlockFrames; ++i) {
          double sum = before[i];
          for (int r = 0; r < 3 && c < outputs; ++r) {
            sum += rows[r][i] * (gains[r * kMaxChannels + c] + (sloped ? i * double{slopes[r * kMaxChannels + c]} : 0));
          }
          ASSERT_NEAR(out[c][i], sum, 1e-6);
        }
      }
    }
  }
}

TEST_P(Kernels, DeinterleaveAndInterleave) {
  for (int channels = 1; channels <= kMaxChannels; ++channels) {
    for (const int frames : {1, 3, 15, 16, 17, 100, 128}) {
      std::vector<std::int16_t> whole;
      Samples in = noise(channels * frames, frames, 1);
      for (float& sample : in) {
        whole.push_back(static_cast<std::int16_t>(sample * 32767));
        sample = static_cast<float>(whole.back()) / 32768;
      }
      Block from_float{};
      Block from_16{};
      const int first = kBlockFrames - frames;
      deinterleave(in.data(), channels, frames, from_float[0].data() + first, kBlockFrames);
      deinterleave(whole.data(), channels, frames, from_16[0].data() + first, kBlockFrames);
      EXPECT_EQ(from_float, from_16);
      std::vector<std::int16_t> split(whole.size());
      deinterleave(whole.data(), channels, frames, split.data(), frames);
      for (int i = 0; i < frames * channels; ++i) ASSERT_EQ(split[i % channels * frames + i / channels], whole[i]);
      for (int i = 0; i < frames * channels; ++i) ASSERT_EQ(from_16[i % channels][first + i / channels], in[i]);
      Samples back(in.size());
      interleave(from_16.data(), channels, first, frames, back.data());
      EXPECT_EQ(back, in);
    }
  }
}

TEST_P(Kernels, SectionsAgreeWhetherTheyMoveOrHoldStill) {
  for (const double frequency : {10.0, 200.0, 5000.0, 20'000.0}) {
    for (const double q : {0.1, 0.7, 20.0}) {
      for (const auto design : {fx::low_pass_shape, fx::high_pass_shape}) {
        const fx::SectionShape shape = design(frequency / 48'000, q);
        fx::FilterSection section{shape, shape};
        // A neighbour that moves, though it does nothing, takes every other block through the other kernel.
        fx::FilterSection idle{.from = {.band_loss = 0.5F}};
        const std::array sections{&section, &idle};
        double band = 0;
        double low = 0;
        for (int block = 0; block < 100; ++block) {
          const Row in = noise_row(block);
          std::array rows{noise_row(0), in};
          fx::run_sections(std::span(sections).first(1 + block % 2), rows[0].data(), 2);
          for (int i = 0; i < kBlockFrames; ++i) {
            ASSERT_NEAR(rows[1][i], double{shape.of_input} * in[i] + shape.of_band * band + shape.of_low * low, 1e-5)
                << frequency << " Hz, Q " << q;
            const double error = in[i] - low;
            low += shape.low_gain * error + shape.coupling * band;
            band += shape.coupling * error - shape.band_loss * band;
          }
        }
      }
    }
  }
}

TEST_P(Kernels, Filter) {
  constexpr int kJobs = 19;
  std::array<Row, kJobs> rows;
  std::array<FilterState, kJobs> states{};
  std::array<std::array<FilterTuning, 2>, kJobs> tunings;
  std::vector<FilterJob> jobs;
  for (int j = 0; j < kJobs; ++j) {
    rows[j] = noise_row(j);
    const auto tune = j % 2 == 0 ? FilterTuning::low_pass : FilterTuning::high_pass;
    tunings[j] = {tune(0.01F * static_cast<float>(j + 1)), tune(0.2F)};
    jobs.push_back({rows[j].data(), &states[j], tunings[j].data(), &tunings[j][j < 9 ? 1 : 0]});
  }
  filter_blocks(std::span(jobs).subspan(1));
  filter_part(jobs[0], kBlockFrames);
  for (int j = 0; j < kJobs; ++j) {
    const Row in = noise_row(j);
    double s1 = 0;
    double s2 = 0;
    for (int i = 0; i < kBlockFrames; ++i) {
      const auto at = [&](float FilterTuning::*number) {
        return std::lerp(jobs[j].from->*number, jobs[j].to->*number, i / 128.0);
      };
      const double e = in[i] - s2;
      ASSERT_NEAR(rows[j][i], at(&FilterTuning::c1) * s1 + at(&FilterTuning::c2) * s2 + at(&FilterTuning::d) * e, 1e-5);
      s2 += at(&FilterTuning::q) * s1 + at(&FilterTuning::r) * e;
      s1 = at(&FilterTuning::p) * s1 + at(&FilterTuning::q) * e;
    }
    EXPECT_NEAR(states[j].s2, s2, 1e-5);
  }
}

TEST_P(Kernels, AddScaled) {
  const Row in = noise_row(1);
  const Row gains = noise_row(2);
  Row out = in;
  add_scaled(&in, gains, &out, 1);
  for (int i = 0; i < kBlockFrames; ++i) EXPECT_NEAR(out[i], in[i] * (1.0 + gains[i]), 1e-6);
}

TEST_P(Kernels, Peak) {
  const Row in = noise_row(7);
  EXPECT_EQ(peak_of(in.data(), kBlockFrames), peak(in));
  Row out = in;
  out[77] = NAN;
  EXPECT_FALSE(std::isfinite(peak_of(out.data(), kBlockFrames)));
}

}  // namespace
}  // namespace sori::test
