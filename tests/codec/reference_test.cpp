// Real files against other decoders. Each test skips if its files or its program are absent.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <filesystem>

#include "files.hpp"
#include "support/temp_dir.hpp"

namespace sori::test {
namespace {

using namespace testing;

const char* const kCorpusSetting = std::getenv("SORI_TEST_CORPUS");
const std::string kCorpus = std::string(kCorpusSetting ? kCorpusSetting : SORI_SOURCE_DIR "/../shared/corpus") + '/';

bool has_program(const std::string& name) { return std::system(("command -v " + name + " >/dev/null").c_str()) == 0; }

std::string output_of(const std::string& command) {
  const TempDir folder;
  EXPECT_EQ(std::system((command + " >" + folder / "out").c_str()), 0) << command;
  return file_bytes(folder / "out");
}

Samples floats_from(const std::string& command) {
  const std::string bytes = output_of(command);
  Samples samples(bytes.size() / sizeof(float));
  std::ranges::copy(bytes, reinterpret_cast<char*>(samples.data()));
  return samples;
}

Samples by_ffmpeg(const std::string& path, std::string_view options = "") {
  return floats_from(fmt::format("ffmpeg -nostdin -v fatal {} -i \"{}\" -f f32le -", options, path));
}

std::vector<std::string> audio_files_in(const std::string& folder) {
  std::vector<std::string> paths;
  std::error_code absent;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder, absent)) {
    for (const char* extension : {".wav", ".aif", ".flac", ".ogg", ".oga"}) {
      if (entry.path().extension() == extension) paths.push_back(entry.path().string());
    }
  }
  return paths;
}

TEST(Reference, FlacFilesMatchTheMd5InTheirHeaders) {
  const auto paths = audio_files_in(kCorpus + "flac-test-files");
  if (paths.empty() || !has_program("md5sum")) GTEST_SKIP();
  const TempDir folder;
  for (const std::string& path : paths) {
    const std::string file = file_bytes(path);
    const int bits = ((file[20] & 1) << 4 | (file[21] >> 4 & 15)) + 1;
    const std::size_t width = (bits + 7) / 8;
    const auto scale = static_cast<float>(1 << (bits - 1));
    const Samples samples = decode_bytes(file);
    std::string pcm(samples.size() * width, '\0');
    char* to = pcm.data();
    for (const float *from = samples.data(), *end = from + samples.size(); from != end; ++from, to += width) {
      const auto value = static_cast<std::int32_t>(*from * scale);
      std::memcpy(to, &value, width);
    }
    std::string stated;
    for (const char byte : file.substr(26, 16)) stated += fmt::format("{:02x}", static_cast<unsigned char>(byte));
    EXPECT_THAT(output_of("md5sum " + folder.write("pcm", pcm)), StartsWith(stated)) << path;
  }
}

TEST(Reference, WavFilesOfOtherLibrariesMatchFfmpeg) {
  auto paths = audio_files_in(kCorpus + "hound");
  std::ranges::copy(audio_files_in(kCorpus + "go-audio-wav"), std::back_inserter(paths));
  if (paths.empty() || !has_program("ffmpeg")) GTEST_SKIP();
  // ffmpeg takes 24 bits in 4 bytes for a float format. These are the low three bytes of each word.
  const Samples padded = {-96 / 0x1p23F, 23'052 / 0x1p23F, 8'388'607 / 0x1p23F, -8'360'672 / 0x1p23F};
  for (const std::string& path : paths) {
    const bool is_padded = path.find("24bit-4byte") != std::string::npos;
    EXPECT_EQ(max_difference(decode_bytes(file_bytes(path)), is_padded ? padded : by_ffmpeg(path)), 0) << path;
  }
}

TEST(Reference, AWavFromFlStudioHasItsLoopAndLabelledCues) {
  const auto decoder = open_decoder(kCorpus + "go-audio-wav/flloop.wav");
  if (!std::filesystem::exists(kCorpus)) GTEST_SKIP();
  ASSERT_TRUE(decoder);
  const AudioInfo& info = (*decoder)->info();
  EXPECT_EQ(info.loop, (LoopRegion{0, 108'000}));
  ASSERT_THAT(info.markers, SizeIs(16));
  EXPECT_EQ(info.markers[0], (Marker{0, "Hat + Kick"}));
  EXPECT_EQ(info.markers[1], (Marker{6750, "Hat"}));
}

TEST(Reference, CompressedFormatsMatchFfmpeg) {
  if (!has_program("ffmpeg")) GTEST_SKIP();
  const std::string folder = SORI_SOURCE_DIR "/tests/data/formats/";
  for (const char* name : {"sweep.mp3", "pcm_alaw.wav", "pcm24.flac"}) {
    EXPECT_LT(max_difference(decode_bytes(file_bytes(folder + name)), by_ffmpeg(folder + name)), 1e-5) << name;
  }
  const std::string opus = folder + "sweep.opus";
  EXPECT_LT(max_difference(decode_bytes(file_bytes(opus)), by_ffmpeg(opus, "-c:a libopus")), 1e-4);
}

// The music takes long, so it is compared only when SORI_TEST_ALL_GAME_AUDIO is set.
TEST(Reference, TheSoundsOfDebiansGamesMatchSox) {
  if (!has_program("sox")) GTEST_SKIP();
  const bool all = std::getenv("SORI_TEST_ALL_GAME_AUDIO") != nullptr;
  int compared = 0;
  for (const std::string folder :
       {"games/chromium-bsu", "games/noiz2sa", "games/rrootage", "games/frozen-bubble", "sounds/freedesktop"}) {
    for (const std::string& path : audio_files_in("/usr/share/" + folder)) {
      if (!all && std::filesystem::file_size(path) > 100'000) continue;
      const auto decoder = open_decoder(path);
      ASSERT_TRUE(decoder) << decoder.error().message;
      EXPECT_THAT((*decoder)->info().warnings, IsEmpty());
      // sox decodes Vorbis to 16 bits.
      const bool is_vorbis = (*decoder)->info().format == "vorbis";
      Samples samples = read_frames(**decoder);
      for (const Frame frames = (*decoder)->info().frames; const int ninth : {5, 1, 8, 3, 0}) {
        ASSERT_TRUE((*decoder)->seek(frames * ninth / 9));
        const auto straight = frames_of(samples, (*decoder)->info().channels, frames * ninth / 9, 2000);
        EXPECT_EQ(max_difference(read_frames(**decoder, 2000), straight), 0) << path << " at " << ninth << "/9";
      }
      for (float& sample : samples) sample = sample > 1 ? 1 : sample < -1 ? -1 : sample;
      const Samples expected = floats_from(fmt::format("sox -V1 {} \"{}\" -t f32 -", is_vorbis ? "-t ogg" : "", path));
      EXPECT_LE(max_difference(samples, expected), is_vorbis ? 1.0 / 32'768 : 0) << path;
      ++compared;
    }
  }
  if (compared == 0) GTEST_SKIP();
  fmt::print("{} files compared\n", compared);
}

}  // namespace
}  // namespace sori::test
