#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <fstream>
#include <sstream>

#include "hrtf_listening.hpp"
#include "spatial/sofa/design.hpp"

namespace sori::test {
namespace {

using testing::HasSubstr;

// See make.py there for what the toy head is like.
std::string sofa_bytes(const std::string& name = "toy.sofa") {
  std::ostringstream bytes;
  bytes << std::ifstream(SORI_SOURCE_DIR "/tests/data/sofa/" + name, std::ios::binary).rdbuf();
  return bytes.str();
}

std::unique_ptr<Reader> reader_of(const std::string& bytes) { return memory_reader(std::as_bytes(std::span(bytes))); }

std::string refusal_of(Reader& reader) {
  const auto filters = read_hrtf(reader, "my.sofa", kRate);
  return filters ? "accepted" : filters.error().message;
}

std::string refusal_of(const std::string& bytes) { return refusal_of(*reader_of(bytes)); }

#if SORI_WITH_SOFA

EarSignals hear_sofa(const std::string& name, const FieldGains& gains) {
  return hear_impulse(*read_hrtf(*reader_of(sofa_bytes(name)), name, kRate).value(), kRate, gains);
}

HrirSet toy_set() { return read_hrir_set(*reader_of(sofa_bytes())).value(); }

EarSpectra hear_set(const HrirSet& set, const FieldGains& gains) {
  return spectra_of(hear_impulse(HrtfFilters(design_hrtf(set).value(), kRate), kRate, gains), kRate);
}

// The toy head's first bytes, in a file that claims any size and cannot be read further.
class StubbornReader : public Reader {
 public:
  explicit StubbornReader(std::uint64_t size) : size_(size) {}
  std::uint64_t size() const override { return size_; }
  Result<std::size_t> read(std::uint64_t offset, std::span<std::byte> out) override {
    if (offset + out.size() > 100) return fail("the disc is scratched");
    return reader_of(sofa_bytes())->read(offset, out);
  }

 private:
  std::uint64_t size_;
};

TEST(Sofa, HonoursDataDelayAndTrimsWhatTheEarsShare) {
  EXPECT_NEAR(right_ear_lag_ms(spectra_of(hear_sofa("toy.sofa", field_at(90, 0)), kRate)), 0.6, 0.05);
  EXPECT_NEAR(right_ear_lag_ms(spectra_of(hear_sofa("toy.sofa", field_at(-30, 0)), kRate)), -0.3, 0.05);
  const Samples ahead = hear_sofa("toy.sofa", field_at(0, 0))[0];
  EXPECT_GT(rms(std::span(ahead).first(kRate / 1000)), 10 * rms(std::span(ahead).subspan(kRate / 1000)));
}

TEST(Sofa, KeepsEarsThatDiffer) {
  const EarSpectra ahead = spectra_of(hear_sofa("toy.sofa", field_at(0, 0)), kRate);
  for (int band = 4; band < kEarBands; ++band) {
    EXPECT_NEAR(band_level(ahead, 0, band) - band_level(ahead, 1, band), 6, 1) << band_hz(band) << " Hz";
    EXPECT_NEAR(band_level(ahead, band), 0, 1.5) << band_hz(band) << " Hz";
  }
}

TEST(Sofa, TakesTheEarsInEitherOrder) {
  const EarSignals expected = hear_sofa("toy.sofa", field_at(50, 10));
  EXPECT_EQ(hear_sofa("toy_right_first.sofa", field_at(50, 10)), expected);
}

TEST(Sofa, TakesASetAtAnyRateAndLevel) {
  for (const double rate : {16'000, 96'000, 192'000}) {
    HrirSet set = toy_set();
    for (Hrir& hrir : set.measurements) {
      for (double& delay : hrir.delays) delay *= rate / set.rate;
      for (auto& ear : hrir.ears) ear[2] *= -32'768;
    }
    set.rate = rate;
    const EarSpectra heard = hear_set(set, field_at(30, 0));
    EXPECT_NEAR(right_ear_lag_ms(heard), 0.3, 0.05) << rate;
    EXPECT_NEAR(band_level(heard, 7), 1, 1) << rate;
  }
}

TEST(Sofa, TakesASetWithOnlyTheHorizon) {
  HrirSet set = toy_set();
  std::erase_if(set.measurements, [](const Hrir& hrir) { return std::abs(hrir.direction.up) > 0.1; });
  EXPECT_NEAR(right_ear_lag_ms(hear_set(set, field_at(90, 0))), 0.6, 0.1);
  const EarSpectra above = hear_set(set, field_at(0, 90));
  for (int band = 0; band < kEarBands; ++band) EXPECT_NEAR(band_level(above, band), 0, 6) << band_hz(band) << " Hz";
}

TEST(Sofa, UsesTheFarthestOfSeveralDistances) {
  const HrirSet far = toy_set();
  HrirSet both = far;
  for (Hrir& hrir : both.measurements) {
    hrir.distance = 0.2;
    hrir.delays = {};
  }
  both.measurements.insert(both.measurements.end(), far.measurements.begin(), far.measurements.end());
  EXPECT_EQ(hear_set(both, field_at(70, 0)), hear_set(far, field_at(70, 0)));
}

TEST(Sofa, RefusesASetThatIsSilentOrOneSided) {
  HrirSet set = toy_set();
  for (Hrir& hrir : set.measurements) hrir.ears[1].assign(8, 0);
  EXPECT_EQ(design_hrtf(set).error().message, "Data.IR is silent for an ear");
  set = toy_set();
  std::erase_if(set.measurements, [](const Hrir& hrir) { return hrir.direction.ahead < 0; });
  EXPECT_THAT(design_hrtf(set).error().message, HasSubstr("does not go all round the head"));
}

TEST(Sofa, NamesTheFileAndTheCause) {
  EXPECT_EQ(refusal_of(""), "my.sofa: it is empty");
  EXPECT_EQ(refusal_of("RIFF....WAVEfmt "), "my.sofa: it is not a SOFA file");
  EXPECT_EQ(refusal_of(sofa_bytes("toy_nan.sofa")), "my.sofa: Data.IR is not a finite number in measurement 3");
  EXPECT_EQ(refusal_of(sofa_bytes("toy_slow.sofa")), "my.sofa: Data.SamplingRate is 48 Hz, outside 8000 to 384000");
  EXPECT_EQ(refusal_of(sofa_bytes("toy_room.sofa")),
            "my.sofa: its convention is \"SingleRoomDRIR\", and only SimpleFreeFieldHRIR is read");
  StubbornReader unreadable(1000);
  EXPECT_EQ(refusal_of(unreadable), "my.sofa: the disc is scratched");
}

TEST(Sofa, RefusesAHugeFileWithoutReadingIt) {
  StubbornReader huge(std::uint64_t{1} << 40);
  EXPECT_EQ(refusal_of(huge), "my.sofa: it is larger than the limit for a SOFA file, 256 MB");
}

TEST(Sofa, RefusesAFileCutAnywhere) {
  const std::string whole = sofa_bytes();
  for (std::size_t size = 8; size < whole.size(); size += 1 + size / 20) {
    EXPECT_THAT(refusal_of(whole.substr(0, size)), HasSubstr("my.sofa: it is cut short")) << size;
  }
}

// libmysofa alone crashes or hangs on about one in a hundred of these.
TEST(Sofa, SurvivesAWrongByteAnywhere) {
  const std::string whole = sofa_bytes();
  int refused = 0;
  for (std::size_t at = 0; at < whole.size(); at += 37) {
    std::string damaged = whole;
    damaged[at] = static_cast<char>(~damaged[at]);
    refused += !read_hrir_set(*reader_of(damaged));
  }
  EXPECT_GT(refused, 200);
}

#else

TEST(Sofa, NamesTheOptionThatIsOff) {
  EXPECT_THAT(refusal_of(sofa_bytes()), testing::AllOf(HasSubstr("my.sofa: "), HasSubstr("SORI_WITH_SOFA")));
}

#endif

}  // namespace
}  // namespace sori::test
