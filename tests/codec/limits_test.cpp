// Goes one past each limit of audio files, with little memory to spare.
#include <filesystem>

#include "files.hpp"
#include "support/memory_cap.hpp"
#include "support/temp_dir.hpp"

namespace sori::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// A file that starts with these bytes and goes on with zeros, which take no room on the disk.
Result<std::unique_ptr<Decoder>> open_padded(const std::string& start, std::uint64_t size) {
  const TempDir folder;
  const std::string path = folder.write("sound.bin", start);
  std::filesystem::resize_file(path, size);
  const MemoryCap cap(8);
  return open_decoder(path);
}

TEST(AudioLimit, Length) {
  constexpr std::uint64_t kFrames = std::uint64_t{1} << 32;
  const std::string start = "RF64" + le(0xFFFF'FFFF) + "WAVE" +
                            wav_chunk("ds64", le(kFrames + 72, 8) + le(kFrames, 8) + le(kFrames, 8) + le(0)) +
                            wav_format(1, 1, 8000, 8) + "data" + le(0xFFFF'FFFF);
  EXPECT_THAT(open_padded(start, start.size() + kFrames).error().message, HasSubstr("up to 4294967295"));
}

TEST(AudioLimit, AChunkOfTagsIsSkipped) {
  constexpr std::uint32_t kBytes = (16 << 20) + 2;
  const std::string chunks =
      wav_format(1, 1, 8000, 16) + wav_chunk("data", ramp_bytes(50)) + "cue " + le(kBytes) + le(1);
  const auto decoder = open_padded("RIFF" + le(chunks.size() + kBytes) + "WAVE" + chunks, chunks.size() + kBytes + 8);
  EXPECT_EQ(decoder.value()->info().frames, 50);
  EXPECT_TRUE(decoder.value()->info().markers.empty());
}

TEST(AudioLimit, ChunksPastTheMostAreNotRead) {
  const auto with_chunks = [](int count) {
    std::string chunks = wav_format(1, 1, 8000, 16) + wav_chunk("data", ramp_bytes(50));
    for (int i = 3; i < count; ++i) chunks += wav_chunk("junk", "");
    return wav_file(chunks + wav_chunk("cue ", le(1) + le(0, 8) + "data" + le(0, 8) + le(1)));
  };
  const MemoryCap cap(16);
  EXPECT_EQ(open_bytes(with_chunks(65'536))->info().markers.size(), 1U);
  EXPECT_TRUE(open_bytes(with_chunks(65'537))->info().markers.empty());
}

TEST(AudioLimit, MarkersAndTheirNames) {
  std::string cues = le(65'537);
  for (int i = 0; i < 65'537; ++i) cues += le(i) + le(0) + "data" + le(0, 8) + le(i == 0 ? 0 : 1);
  const std::string names = wav_chunk("LIST", "adtl" + wav_chunk("labl", le(0) + std::string(1025, 'x') + '\0'));
  const MemoryCap cap(32);
  const auto decoder = open_bytes(
      wav_file(wav_format(1, 1, 8000, 16) + wav_chunk("data", ramp_bytes(50)) + wav_chunk("cue ", cues) + names));
  EXPECT_EQ(decoder->info().markers.size(), 65'536U);
  EXPECT_EQ(decoder->info().markers.front().name.size(), 1024U);
  EXPECT_THAT(decoder->info().warnings, ElementsAre(HasSubstr("first 65536 markers")));
}

TEST(AudioLimit, LinksOfAnOggChain) {
  const std::vector<std::string> pages = ogg_pages(data_bytes("formats/sweep.opus"));
  std::string chain;
  for (int i = 0; i <= 1024; ++i) chain += pages[0] + pages[1];
  const MemoryCap cap(8);
  EXPECT_THAT(refusal_of(chain), HasSubstr("more than 1024 streams"));
}

TEST(AudioLimit, HeadersOfAnOggLink) {
  const std::vector<std::string> pages = ogg_pages(data_bytes("formats/sweep.opus"));
  const std::string tags = ogg_file({pages[1].substr(0, 26) + std::string(256 + 255 * 255, '\xFF')});
  std::string file = pages[0];
  while (file.size() <= (33 << 20)) file += tags;
  const MemoryCap cap(8);
  EXPECT_THAT(refusal_of(std::move(file)), HasSubstr("limit of 32 MB"));
}

TEST(AudioLimit, ValuesInVorbisCodebooks) {
  std::vector<std::string> pages = ogg_pages(data_bytes("formats/sweep.ogg"));
  pages[1].replace(pages[1].rfind("BCV", pages[1].find("\5vorbis") + 8) + 3, 5, le(1, 2) + le((4 << 20) + 1, 3));
  const MemoryCap cap(8);
  EXPECT_THAT(refusal_of(ogg_file(pages)), HasSubstr("codebooks are too large"));
}

TEST(AudioLimit, PatternsOfAModule) {
  // Each unpacks to 1,024 rows of 127 cells of six bytes.
  constexpr int kPatterns = (256 << 20) / (1024 * 127 * 6) + 1;
  std::string file =
      "Extended Module: " + std::string(20, ' ') + "\x1A" + std::string(20, ' ') + le(0x104, 2) + le(276);
  file += le(1, 2) + le(0, 2) + le(127, 2) + le(kPatterns, 2) + le(0, 2) + le(1, 2) + le(6, 2) + le(125, 2);
  file += std::string(256, '\0');
  for (int i = 0; i < kPatterns; ++i) file += le(9) + le(0, 1) + le(1024, 2) + le(0, 2);
  const MemoryCap cap(8);
  EXPECT_THAT(refusal_of(file), HasSubstr("over the limit"));
}

TEST(AudioLimit, SizeOfAModule) {
  EXPECT_THAT(open_padded(tracker_module(), (64 << 20) + 1).error().message, HasSubstr("limit of 64 MB"));
}

}  // namespace
}  // namespace sori::test
