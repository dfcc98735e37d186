#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <map>
#include <memory_resource>
#include <mutex>
#include <set>
#include <string>

#include "support/eventually.hpp"
#include "support/rig.hpp"

namespace sori::test {

inline constexpr std::array kHolds{Hold::kDecoded, Hold::kCompressed, Hold::kStreamed};

/// False for a file name or an extension whose format is left out of this build.
inline bool is_built_in(std::string_view name) {
  return (SORI_WITH_OPUS || !name.ends_with("opus")) && (SORI_WITH_MPG123 || !name.ends_with("mp3")) &&
         (SORI_WITH_OPENMPT || !name.ends_with("mod"));
}

/// A file under tests/.
std::string test_file(std::string_view relative);
std::string bytes_of_file(const std::string& path);

/// A file's bytes, as Sori's own encoder writes them for this extension.
std::string encoded(const Samples& samples, const AudioInfo& info, std::string_view extension = "wav");
/// A float WAV at 48 kHz.
std::string wav_of(const Samples& samples, int channels = 1);

/// Loads a file, and fails the test if it cannot.
Sound must_load(Rig& rig, std::string_view path, Hold hold = Hold::kAuto);
/// The reasons of the kFinished notifications so far.
std::vector<EndReason> endings(Rig& rig);

/// A game's file system, in memory, whose files can stall or vanish.
class FakeDisk : public FileSystem {
 public:
  void put(const std::string& path, std::string bytes);
  /// Readers that are open fail too.
  void remove(const std::string& path);
  /// Makes every open and read of the file wait until release().
  void stall(const std::string& path);
  void release(const std::string& path);

  Result<std::unique_ptr<Reader>> open(std::string_view path) override;

  /// Every path that was opened, in order.
  std::vector<std::string> opened();
  std::atomic<int> open_now{0};
  std::atomic<int> waiting{0};

 private:
  class File;
  std::shared_ptr<const std::string> reach(const std::string& path);

  std::mutex mutex_;
  std::condition_variable released_;
  std::map<std::string, std::shared_ptr<const std::string>> files_;
  std::set<std::string> stalled_;
  std::vector<std::string> opened_;
};

/// A mono engine that reads from a FakeDisk.
struct DiskRig : Rig {
  explicit DiskRig(Config config = {}, std::shared_ptr<FakeDisk> files = std::make_shared<FakeDisk>());

  /// Puts a float WAV on the disk and loads it.
  Sound add(const std::string& path, const Samples& mono, Hold hold);

  FakeDisk& disk;
};

/// A game's memory resource, which keeps count and can run out.
class WatchedMemory : public std::pmr::memory_resource {
 public:
  std::atomic<std::size_t> in_use{0};
  std::atomic<std::size_t> largest{0};
  std::atomic<std::size_t> limit{SIZE_MAX};

 private:
  void* do_allocate(std::size_t bytes, std::size_t alignment) override;
  void do_deallocate(void* data, std::size_t bytes, std::size_t alignment) override;
  bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
};

/// A game's own format: the text "SAW <claimed> <actual>" stands for that many frames of saw_at() in mono at 48 kHz.
Codec saw_codec();
float saw_at(Frame frame);

}  // namespace sori::test
