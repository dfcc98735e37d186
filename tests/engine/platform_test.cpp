// What differs between processors and systems. `./dev test aarch64` and `./dev test windows` run these elsewhere.

#include <limits>
#include <set>

#include "base/paths.hpp"
#include "sori/decoder.hpp"
#include "sori/encoder.hpp"
#include "support/eventually.hpp"
#include "support/rig.hpp"
#include "support/temp_dir.hpp"

namespace sori::test {
namespace {

bool keeps_denormals() {
  volatile float number = std::numeric_limits<float>::min();
  number = number / 4;
  return number != 0;
}

TEST(Platform, DenormalsAreFlushedWhileMixingAndKeptForTheGame) {
  struct Witness : Generator {
    PcmFormat format() const override { return {}; }
    std::size_t generate(std::span<float> samples) override {
      kept = keeps_denormals();
      std::ranges::fill(samples, 0.1F);
      return samples.size();
    }
    bool kept = true;
  };
  Rig rig;
  const auto witness = std::make_shared<Witness>();
  rig.engine.play(witness);
  rig.run(20ms);
  EXPECT_FALSE(witness->kept);
  EXPECT_TRUE(keeps_denormals());
}

TEST(Platform, AFileIsWrittenUnderItsUtf8Name) {
  const TempDir dir;
  const auto encoder = open_encoder(dir / "音 é 🎵.wav", {.rate = kRate, .channels = 1}).value();
  ASSERT_TRUE(encoder->write(constant(0.5F, 1)) && encoder->finish());
  const std::string folder = dir / "";
  const std::filesystem::directory_iterator file(std::u8string(folder.begin(), folder.end()));
  EXPECT_TRUE(file->path().filename() == u8"音 é 🎵.wav");
  EXPECT_EQ(open_decoder(dir / "音 é 🎵.wav").value()->info().frames, kRate);
}

TEST(Platform, APathThatIsNotUtf8IsAnErrorAndNoException) {
  Rig rig;
  const std::string path = "caf\xE9/coin.wav";
#ifdef _WIN32
  const auto says_why = testing::HasSubstr("not UTF-8");
#else
  const auto says_why = testing::HasSubstr("No such file");
#endif
  EXPECT_THAT(rig.engine.load(path).error().message, says_why);
  EXPECT_THAT(open_encoder(path, {.rate = kRate, .channels = 1}).error().message, says_why);
  EXPECT_FALSE(rig.engine.play(path));
}

TEST(Platform, SavesWithinASecondHaveDifferentTimes) {
  const TempDir dir;
  EXPECT_EQ(write_time(dir / "bank.json"), 0);
  // Three different times in under a second cannot all be whole seconds.
  EXPECT_TRUE(eventually([&] {
    const HostTime start = HostTime::clock::now();
    std::set<std::int64_t> times;
    for (int i = 0; i < 3; ++i) {
      times.insert(write_time(dir.write("bank.json", "{}")));
      std::this_thread::sleep_for(20ms);
    }
    return times.size() == 3 && HostTime::clock::now() - start < 900ms;
  }));
}

TEST(Platform, TheHostClockTellsApartTimesWithinAMillisecond) {
  HostTime::duration least = 1s;
  for (int i = 0; i < 100; ++i) {
    const HostTime start = HostTime::clock::now();
    HostTime next = start;
    while (next == start) next = HostTime::clock::now();
    least = std::min(least, next - start);
  }
  EXPECT_GT(least, 0s);
  EXPECT_LT(least, 500us);
}

}  // namespace
}  // namespace sori::test
