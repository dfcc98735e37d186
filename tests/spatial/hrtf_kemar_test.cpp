// The built-in filters against the measurements that they come from, which are read here with libmysofa alone.
#if SORI_WITH_SOFA
#include <fmt/core.h>
#include <gtest/gtest.h>
#include <mysofa.h>

#include <cmath>
#include <filesystem>

#include "hrtf_listening.hpp"

namespace sori::test {
namespace {

struct Measured {
  double azimuth;
  double elevation;
  EarSpectra spectra;
};

// Every `stride`th direction, scaled at each frequency so that the two ears' power averages 1 over all of them.
std::vector<Measured> equalised_kemar(unsigned stride = 1) {
  int status = 0;
  const std::unique_ptr<MYSOFA_HRTF, decltype(&mysofa_free)> file(mysofa_load(SORI_KEMAR_SOFA, &status), &mysofa_free);
  std::vector<Measured> set;
  for (unsigned m = 0; m < file->M; m += stride) {
    const float* left = file->DataIR.values + 2 * m * file->N;
    const float* right = left + file->N;
    set.push_back({file->SourcePosition.values[3 * m], file->SourcePosition.values[3 * m + 1],
                   spectra_of({Samples(left, right), Samples(right, right + file->N)}, 44'100)});
  }
  for (std::size_t bin = 0; bin < set[0].spectra[0].size(); ++bin) {
    float power = 0;
    for (const Measured& one : set) power += std::norm(one.spectra[0][bin]) + std::norm(one.spectra[1][bin]);
    const float gain = std::sqrt(static_cast<float>(set.size()) / power);
    for (Measured& one : set) {
      for (auto& ear : one.spectra) ear[bin] *= gain;
    }
  }
  return set;
}

class Kemar : public testing::Test {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(SORI_KEMAR_SOFA)) GTEST_SKIP() << "libmysofa's default.sofa is not installed";
  }
};

TEST_F(Kemar, DelaysAndLevelsMatchTheMeasurementsInEveryBand) {
  const std::vector<Measured> set = equalised_kemar();
  ASSERT_EQ(set.size(), 710U);
  const auto filters = builtin_hrtf(kRate);
  double lag_error = 0;
  std::array<double, kEarBands> level_errors{};
  for (const Measured& measured : set) {
    const EarSpectra heard =
        spectra_of(hear_impulse(*filters, kRate, field_at(measured.azimuth, measured.elevation)), kRate);
    lag_error += std::abs(right_ear_lag_ms(heard) - right_ear_lag_ms(measured.spectra)) / 710;
    for (int band = 0; band < kEarBands; ++band) {
      for (int ear = 0; ear < 2; ++ear) {
        level_errors[band] += std::abs(band_level(heard, ear, band) - band_level(measured.spectra, ear, band)) / 1420;
      }
    }
  }
  EXPECT_LT(lag_error, 0.1);
  fmt::print("Interaural delay: {:.3f} ms\n", lag_error);
  for (int band = 0; band < kEarBands; ++band) {
    EXPECT_LT(level_errors[band], 2.5) << band_hz(band) << " Hz";
    fmt::print("{:5.0f} Hz: {:.2f} dB\n", band_hz(band), level_errors[band]);
  }
}

// Only the colour of a sound tells these directions apart.
TEST_F(Kemar, UpIsUpAndAheadIsAhead) {
  const auto filters = builtin_hrtf(kRate);
  int tried = 0;
  int nearer_than_below = 0;
  int nearer_than_behind = 0;
  for (const Measured& measured : equalised_kemar(3)) {
    const bool is_near_a_mirror =
        std::abs(measured.elevation) < 20 || std::abs(std::remainder(measured.azimuth - 90, 180)) < 30;
    if (is_near_a_mirror || measured.elevation > 40) continue;
    const auto distance = [&](double azimuth, double elevation) {
      const EarSpectra heard = spectra_of(hear_impulse(*filters, kRate, field_at(azimuth, elevation)), kRate);
      double sum = 0;
      for (int band = 0; band < kEarBands; ++band) {
        for (int ear = 0; ear < 2; ++ear) {
          sum += std::abs(band_level(heard, ear, band) - band_level(measured.spectra, ear, band));
        }
      }
      return sum;
    };
    const double own = distance(measured.azimuth, measured.elevation);
    ++tried;
    nearer_than_below += own < distance(measured.azimuth, -measured.elevation);
    nearer_than_behind += own < distance(180 - measured.azimuth, measured.elevation);
  }
  ASSERT_GT(tried, 50);
  EXPECT_GE(nearer_than_below, 0.95 * tried);
  EXPECT_GE(nearer_than_behind, 0.95 * tried);
}

TEST_F(Kemar, TheBuiltInTableIsWhatTheFileGives) {
  const auto read = read_hrtf(**native_file_system()->open(SORI_KEMAR_SOFA), "default.sofa", kRate);
  ASSERT_TRUE(read) << read.error().message;
  const auto builtin = builtin_hrtf(kRate);
  for (int c = 0; c < kFieldChannels; ++c) {
    FieldGains alone{};
    alone[c] = 1;
    const EarSignals expected = hear_impulse(**read, kRate, alone);
    const EarSignals heard = hear_impulse(*builtin, kRate, alone);
    for (int ear = 0; ear < 2; ++ear) EXPECT_LT(max_difference(heard[ear], expected[ear]), 1e-4) << c << ", " << ear;
  }
}

}  // namespace
}  // namespace sori::test
#endif
