#include "cli/plot.hpp"

#include <gmock/gmock.h>
#include <stb_image.h>

#include <algorithm>

#include "support/signals.hpp"

namespace sori::test {
namespace {

TEST(Spectrogram, ShowsAToneAtItsPitchLevelAndTimeEvenInOppositePhase) {
  constexpr int kBands = 400;
  cli::Spectrogram spectrogram(kRate, 2, kBands, Seconds(1));
  spectrogram.add(constant(0, 1));
  spectrogram.add(interleave({sine(1000, 0.5, kRate, 0.5), sine(1000, 0.5, kRate, -0.5)}));
  spectrogram.finish();

  EXPECT_LT(std::ranges::max(spectrogram.decibels(0, 22'000)), -120);
  const std::vector<float> levels = spectrogram.decibels(30'000, 40'000);
  const auto loudest = std::ranges::max_element(levels);
  EXPECT_NEAR(*loudest, -6, 1.2);
  EXPECT_NEAR(static_cast<double>(loudest - levels.begin()), spectrogram.height_of(1000) * kBands, 2);
}

TEST(Columns, KeepEveryStepInItsPlaceAsTheyMerge) {
  struct Sum {
    void merge(const Sum& other) { total += other.total; }
    long total = 0;
  };
  cli::Columns<Sum> columns({});
  for (int step = 0; step < 100'000; ++step) columns.next().total += step >= 64'000 ? 1 : 0;
  EXPECT_EQ(columns.between(0, 64'000).total, 0);
  EXPECT_EQ(columns.between(64'000, 100'000).total, 36'000);
}

TEST(Plot, DrawsAnyMixUnderAnyName) {
  for (const auto& [channels, frames] : {std::pair{2, 0}, {1, 1}, {8, 5000}}) {
    cli::Plot plot(8000, channels, Seconds(0));
    plot.add(noise(channels * frames));
    const std::string png = plot.png("소리.wav");
    int width = 0;
    int height = 0;
    ASSERT_TRUE(stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(png.data()), static_cast<int>(png.size()),
                                      &width, &height, nullptr));
    EXPECT_EQ(width, 1600);
  }
}

}  // namespace
}  // namespace sori::test
