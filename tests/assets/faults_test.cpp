// Faults that show only while a file is being read: a game's code that throws, and damage deep in the audio.

#include <stdexcept>

#include "assets/fixtures.hpp"

namespace sori::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// Every path is one file, whose opens or reads throw while it is told to.
struct ThrowingDisk : FileSystem {
  struct File : Reader {
    explicit File(ThrowingDisk& owner) : disk(owner) {}
    std::uint64_t size() const override { return disk.bytes.size(); }
    Result<std::size_t> read(std::uint64_t offset, std::span<std::byte> out) override {
      if (disk.reads_throw) throw std::runtime_error("bad sector");
      return memory_reader(std::as_bytes(std::span(disk.bytes)))->read(offset, out);
    }
    ThrowingDisk& disk;
  };

  Result<std::unique_ptr<Reader>> open(std::string_view) override {
    if (opens_throw) throw std::runtime_error("bad sector");
    return std::make_unique<File>(*this);
  }

  std::string bytes = encoded(noise(2 * kRate), {.rate = kRate, .channels = 1}, "flac");
  std::atomic<bool> opens_throw{false};
  std::atomic<bool> reads_throw{false};
};

TEST(Throwing, AFileSystemFailsTheLoadOrTheVoiceAndNothingElse) {
  for (const auto fault : {&ThrowingDisk::opens_throw, &ThrowingDisk::reads_throw}) {
    const auto disk = std::make_shared<ThrowingDisk>();
    Rig rig({.files = disk});
    (*disk).*fault = true;
    EXPECT_THAT(rig.engine.load("a").error().message, HasSubstr("bad sector"));
    const Sound late = rig.engine.load_async("a");
    rig.run(10ms);
    EXPECT_EQ(rig.engine.load_state(late), LoadState::kFailed);

    (*disk).*fault = false;
    rig.engine.play(must_load(rig, "a", Hold::kStreamed));
    (*disk).*fault = true;
    rig.run(1s);
    EXPECT_THAT(endings(rig), ElementsAre(EndReason::kFailed));
    const auto names_it = testing::AllOf(testing::StartsWith("a: "), HasSubstr("bad sector"));
    EXPECT_THAT(rig.log(), ElementsAre(names_it, names_it));
  }
}

TEST(Throwing, ACodecFailsTheLoad) {
  const Codec codec{[](auto) { return true; },
                    [](auto) -> Result<std::unique_ptr<Decoder>> { throw std::runtime_error("no key"); }};
  DiskRig rig({.codecs = {codec}});
  rig.disk.put("a", "secret");
  rig.engine.load_async("a");
  rig.run(10ms);
  EXPECT_THAT(rig.log(), ElementsAre("a: reading it threw an exception: no key"));
}

TEST(Damage, InsideAFrameOrPageWarnsOnceHoweverItIsHeld) {
  for (const std::string name : {"sweep.flac", "sweep.ogg", "sweep.opus"}) {
    if (!is_built_in(name)) continue;
    for (const Hold hold : kHolds) {
      DiskRig rig;
      std::string bytes = bytes_of_file(test_file("data/formats/" + name));
      rig.disk.put("whole", bytes);
      bytes[bytes.size() * 3 / 5] ^= 0x10;
      rig.disk.put("hurt", bytes);
      for (const char* path : {"whole", "hurt", "hurt"}) rig.engine.play(must_load(rig, path, hold));
      rig.run(3s);
      EXPECT_THAT(rig.log(), ElementsAre(HasSubstr("hurt: it is damaged"))) << name;
    }
  }
}

}  // namespace
}  // namespace sori::test
