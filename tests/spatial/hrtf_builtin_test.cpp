#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "hrtf_listening.hpp"

namespace sori::test {
namespace {

EarSpectra hear_from(const FieldGains& gains, int rate = kRate) {
  return spectra_of(hear_impulse(*builtin_hrtf(rate), rate, gains), rate);
}

// Directions that each stand for the same area of the sphere.
std::vector<FieldGains> all_around(int count, float focus = 1) {
  std::vector<FieldGains> fields;
  fields.reserve(count);
  for (int i = 0; i < count; ++i) {
    fields.push_back(field_at(i * 137.5078, std::asin((2.0 * i + 1) / count - 1) * 180 / std::numbers::pi, focus));
  }
  return fields;
}

// The two ears' power, averaged over the sphere, in decibels.
struct Loudness {
  double noise = 0;
  double bass = 0;
  std::array<double, kEarBands> bands{};
};

Loudness mean_loudness(float focus) {
  constexpr int kCount = 100;
  const auto filters = builtin_hrtf(kRate);
  Loudness mean;
  for (const FieldGains& gains : all_around(kCount, focus)) {
    const EarSignals ears = hear_impulse(*filters, kRate, gains);
    const EarSpectra spectra = spectra_of(ears, kRate);
    for (int ear = 0; ear < 2; ++ear) {
      mean.noise += std::pow(rms(ears[ear]), 2) * static_cast<double>(ears[ear].size());
      mean.bass += std::norm(spectra[ear][40 / kEarBinHz]);
    }
    for (int band = 0; band < kEarBands; ++band) mean.bands[band] += std::pow(10, band_level(spectra, band) / 10);
  }
  const auto to_decibels = [](double& sum) { sum = 10 * std::log10(sum / kCount); };
  to_decibels(mean.noise);
  to_decibels(mean.bass);
  std::ranges::for_each(mean.bands, to_decibels);
  return mean;
}

TEST(Ambisonics, TheChannelsAreOrthonormal) {
  const std::vector<FieldGains> fields = all_around(2000);
  for (int a = 0; a < kFieldChannels; ++a) {
    for (int b = 0; b <= a; ++b) {
      double sum = 0;
      for (const FieldGains& gains : fields) sum += gains[a] * gains[b];
      EXPECT_NEAR(sum / 2000, a == b ? 1 : 0, 0.002) << a << ", " << b;
    }
  }
}

TEST(BuiltinHrtf, RightIsRight) {
  const EarSpectra right = hear_from(encode_direction(1, 0, 0, 1));
  EXPECT_NEAR(right_ear_lag_ms(right), -0.7, 0.1);
  for (int band = 4; band < kEarBands; ++band) EXPECT_GT(band_level(right, 1, band), band_level(right, 0, band) + 3);
}

TEST(BuiltinHrtf, TheOuterEarShadesTheTrebleFromBehind) {
  constexpr int k4kHz = 13;
  EXPECT_GT(band_level(hear_from(encode_direction(0, 0, -1, 1)), k4kHz),
            band_level(hear_from(encode_direction(0, 0, 1, 1)), k4kHz) + 2);
}

TEST(BuiltinHrtf, ASourceAheadOrWithoutFocusIsCentred) {
  for (const FieldGains& gains : {field_at(0, 0), field_at(0, 60), field_at(70, 20, 0), encode_direction(0, 0, 0, 0)}) {
    const EarSignals ears = hear_impulse(*builtin_hrtf(kRate), kRate, gains);
    EXPECT_GT(peak(ears[0]), 0.1);
    EXPECT_LT(max_difference(ears[0], ears[1]), 1e-6);
  }
}

TEST(BuiltinHrtf, IsAsLoudAsPanningAtEveryFrequency) {
  const Loudness loudness = mean_loudness(1);
  EXPECT_NEAR(loudness.noise, 0, 0.6);
  EXPECT_NEAR(loudness.bass, 0, 0.3);
  for (int band = 0; band < kEarBands; ++band) EXPECT_NEAR(loudness.bands[band], 0, 0.3) << band_hz(band) << " Hz";
}

TEST(BuiltinHrtf, IsAboutAsLoudAtAnyFocus) {
  for (const float focus : {0.0F, 0.25F, 0.5F, 0.75F}) {
    const Loudness loudness = mean_loudness(focus);
    EXPECT_NEAR(loudness.noise, 0, 3) << focus;
    EXPECT_NEAR(loudness.bass, 0, 2) << focus;
    for (int band = 0; band_hz(band) < 5500; ++band) {
      EXPECT_NEAR(loudness.bands[band], 0, 2.5) << focus << " at " << band_hz(band) << " Hz";
    }
  }
}

// One band may lie in a notch of the outer ear, as in the measurements, but none may stand out.
TEST(BuiltinHrtf, StaysAtASaneLevelBelowTheMeasurements) {
  for (const int elevation : {-50, -70, -90}) {
    for (int azimuth = 0; azimuth <= 180; azimuth += 45) {
      SCOPED_TRACE(testing::Message() << azimuth << ", " << elevation);
      const EarSpectra heard = hear_from(field_at(azimuth, elevation));
      double mean = 0;
      for (int band = 0; band < kEarBands; ++band) {
        EXPECT_LT(band_level(heard, band), 5) << band_hz(band) << " Hz";
        mean += band_level(heard, band) / kEarBands;
      }
      EXPECT_NEAR(mean, 0, 3);
    }
  }
}

TEST(BuiltinHrtf, DelaysASoundByLessThanAMillisecond) {
  const Samples left = hear_impulse(*builtin_hrtf(kRate), kRate, field_at(0, 0))[0];
  EXPECT_LT(std::ranges::max_element(left) - left.begin(), kRate / 1000);
}

TEST(BuiltinHrtf, SoundsTheSameAtEveryRate) {
  for (const FieldGains& gains : {field_at(0, 0), field_at(60, 30), field_at(250, -20)}) {
    const EarSpectra expected = hear_from(gains);
    for (const int rate : {8'000, 16'000, 22'040, 32'000, 44'100, 48'020, 88'200, 96'000, 176'400, 192'000}) {
      const EarSpectra heard = hear_from(gains, rate);
      EXPECT_NEAR(right_ear_lag_ms(heard), right_ear_lag_ms(expected), 0.01) << rate;
      for (int band = 0; band < kEarBands && band_hz(band) < 0.4 * rate; ++band) {
        for (int ear = 0; ear < 2; ++ear) {
          EXPECT_NEAR(band_level(heard, ear, band), band_level(expected, ear, band), 0.5)
              << band_hz(band) << " Hz at " << rate;
        }
      }
    }
  }
}

}  // namespace
}  // namespace sori::test
