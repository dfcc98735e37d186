// The commands are in the build only with SORI_BUILD_PROGRAMS.
#if __has_include("info.hpp")
#include <csignal>
#include <filesystem>

#include "convert.hpp"
#include "files.hpp"
#include "info.hpp"
#include "interrupt.hpp"
#include "support/temp_dir.hpp"

namespace sori::test {
namespace {

using namespace testing;

std::string info_of(const std::string& path, bool json, bool loudness) {
  internal::CaptureStdout();
  const Result<> result = cli::info(path, json, loudness);
  const std::string printed = internal::GetCapturedStdout();
  return result ? printed : result.error().message;
}

double json_number(const std::string& json, const std::string& key) {
  return std::stod(json.substr(json.find('"' + key + "\":") + key.size() + 3));
}

TEST(InfoCommand, GivesTheFactsAsJsonOrText) {
  const TempDir folder;
  const AudioInfo audio{.rate = 8000, .channels = 1, .loop = LoopRegion{1, 3}, .markers = {{2, "a \"b\""}}};
  const std::string path = folder.write("a.wav", encode_bytes(".wav", audio, Samples(4)));
  EXPECT_EQ(info_of(path, true, true),
            R"({"rate":8000,"channels":1,"frames":4,"loop":[1,3],"markers":[{"frame":2,"name":"a \"b\""}],)"
            R"("format":"wav","lufs":null,"true_peak_db":null})"
            "\n");
  EXPECT_THAT(info_of(path, false, false), AllOf(HasSubstr("8000 Hz"), HasSubstr("1 to 3"), HasSubstr("a \"b\"")));
}

TEST(InfoCommand, MeasuresTheStandardToneWhetherLongOrShort) {
  const TempDir folder;
  for (const double seconds : {0.1, 0.4, 0.401, 1.0}) {
    const Samples tone = sine(997, seconds, kRate, 0.1);
    const std::string path =
        folder.write("a.wav", encode_bytes(".wav", {.rate = kRate, .channels = 2}, interleave({tone, tone})));
    const std::string json = info_of(path, true, true);
    EXPECT_NEAR(json_number(json, "lufs"), -20, 0.1) << seconds;
    EXPECT_NEAR(json_number(json, "true_peak_db"), -20, 0.1) << seconds;
  }
}

TEST(ConvertCommand, MayReplaceItsInputAndLeavesTheOutputAloneOnFailure) {
  const TempDir folder;
  const std::string original = data_bytes("smpl_100_199.wav");
  const std::string path = folder.write("a.wav", original);
  EXPECT_FALSE(cli::convert(folder.write("empty.wav", data_bytes("empty.wav")), path));
  EXPECT_EQ(file_bytes(path), original);
  ASSERT_TRUE(cli::convert(path, path));
  const auto decoder = open_bytes(file_bytes(path));
  EXPECT_FALSE(decoder->info().fits_16_bits);
  EXPECT_EQ(decoder->info().loop, (LoopRegion{100, 200}));
  EXPECT_EQ(read_frames(*decoder), decode_bytes(original));
}

TEST(ConvertCommand, LeavesNothingBehindWhenInterrupted) {
  const TempDir folder;
  const auto interrupted_run = [&] {
    cli::catch_interrupts();
    std::raise(SIGINT);
    const bool converted = cli::convert(SORI_SOURCE_DIR "/tests/data/loop4.wav", folder / "out.wav").has_value();
    std::_Exit(!converted && std::filesystem::is_empty(folder / "") ? 0 : 1);
  };
  EXPECT_EXIT(interrupted_run(), ExitedWithCode(0), "");
}

}  // namespace
}  // namespace sori::test
#endif
