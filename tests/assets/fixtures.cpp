#include "assets/fixtures.hpp"

#include <algorithm>
#include <fstream>
#include <sstream>
#include <thread>

#include "sori/encoder.hpp"
#include "support/temp_dir.hpp"

namespace sori::test {
namespace {

class SawDecoder : public Decoder {
 public:
  SawDecoder(Frame claimed, Frame actual)
      : info_{.format = "saw", .rate = kRate, .channels = 1, .frames = claimed}, actual_(actual) {}

  const AudioInfo& info() const override { return info_; }

  Result<std::size_t> read(std::span<float> out) override {
    const Frame count = std::clamp<Frame>(actual_ - position_, 0, std::ssize(out));
    for (float& sample : out.first(count)) sample = saw_at(position_++);
    return count;
  }

  Result<> seek(Frame frame) override {
    position_ = frame;
    return {};
  }

 private:
  AudioInfo info_;
  Frame actual_;
  Frame position_ = 0;
};

}  // namespace

std::string test_file(std::string_view relative) { return std::string(SORI_SOURCE_DIR "/tests/").append(relative); }

std::string bytes_of_file(const std::string& path) {
  return (std::ostringstream() << std::ifstream(path, std::ios::binary).rdbuf()).str();
}

std::string encoded(const Samples& samples, const AudioInfo& info, std::string_view extension) {
  const TempDir dir;
  const std::string path = (dir / "audio.").append(extension);
  const Result<> written = open_encoder(path, info).and_then([&](const auto& encoder) {
    return encoder->write(samples).and_then([&] { return encoder->finish(); });
  });
  if (!written) ADD_FAILURE() << written.error().message;
  return bytes_of_file(path);
}

std::string wav_of(const Samples& samples, int channels) {
  return encoded(samples, {.rate = kRate, .channels = channels});
}

Sound must_load(Rig& rig, std::string_view path, Hold hold) {
  const Result<Sound> sound = rig.engine.load(path, {.hold = hold});
  if (!sound) ADD_FAILURE() << sound.error().message;
  return sound.value_or(Sound{});
}

std::vector<EndReason> endings(Rig& rig) {
  std::vector<EndReason> reasons;
  for (const Notification& notification : rig.notifications()) {
    if (notification.kind == Notification::Kind::kFinished) reasons.push_back(notification.reason);
  }
  return reasons;
}

class FakeDisk::File : public Reader {
 public:
  File(FakeDisk& disk, std::string path, std::uint64_t size) : disk_(disk), path_(std::move(path)), size_(size) {
    ++disk_.open_now;
  }
  ~File() override { --disk_.open_now; }

  std::uint64_t size() const override { return size_; }

  Result<std::size_t> read(std::uint64_t offset, std::span<std::byte> out) override {
    const auto bytes = disk_.reach(path_);
    if (!bytes) return fail("the disc was ejected");
    return memory_reader(std::as_bytes(std::span(*bytes)))->read(offset, out);
  }

 private:
  FakeDisk& disk_;
  std::string path_;
  std::uint64_t size_;
};

void FakeDisk::put(const std::string& path, std::string bytes) {
  const std::scoped_lock lock(mutex_);
  files_[path] = std::make_shared<const std::string>(std::move(bytes));
}

void FakeDisk::remove(const std::string& path) {
  const std::scoped_lock lock(mutex_);
  files_.erase(path);
}

void FakeDisk::stall(const std::string& path) {
  const std::scoped_lock lock(mutex_);
  stalled_.insert(path);
}

void FakeDisk::release(const std::string& path) {
  const std::scoped_lock lock(mutex_);
  stalled_.erase(path);
  released_.notify_all();
}

std::shared_ptr<const std::string> FakeDisk::reach(const std::string& path) {
  std::unique_lock lock(mutex_);
  if (stalled_.contains(path)) {
    ++waiting;
    // A test that has failed before release() must still end.
    if (!released_.wait_for(lock, 60s, [&] { return !stalled_.contains(path); })) stalled_.clear();
    --waiting;
  }
  return files_[path];
}

Result<std::unique_ptr<Reader>> FakeDisk::open(std::string_view path) {
  const auto bytes = reach(std::string(path));
  if (!bytes) return fail("it is not on the disc");
  const std::scoped_lock lock(mutex_);
  opened_.emplace_back(path);
  return std::make_unique<File>(*this, std::string(path), bytes->size());
}

std::vector<std::string> FakeDisk::opened() {
  const std::scoped_lock lock(mutex_);
  return opened_;
}

DiskRig::DiskRig(Config config, std::shared_ptr<FakeDisk> files)
    : Rig([&] {
        config.files = files;
        config.channels = std::max(config.channels, 1);
        return std::move(config);
      }()),
      disk(*files) {}

Sound DiskRig::add(const std::string& path, const Samples& mono, Hold hold) {
  disk.put(path, wav_of(mono));
  return must_load(*this, path, hold);
}

void* WatchedMemory::do_allocate(std::size_t bytes, std::size_t alignment) {
  largest = std::max<std::size_t>(largest, bytes);
  if (in_use + bytes > limit) throw std::bad_alloc();
  in_use += bytes;
  return std::pmr::new_delete_resource()->allocate(bytes, alignment);
}

void WatchedMemory::do_deallocate(void* data, std::size_t bytes, std::size_t alignment) {
  in_use -= bytes;
  std::pmr::new_delete_resource()->deallocate(data, bytes, alignment);
}

float saw_at(Frame frame) { return static_cast<float>(frame % 1001) / 2048; }

Codec saw_codec() {
  const auto recognises = [](std::span<const std::byte> start) {
    return std::string_view(reinterpret_cast<const char*>(start.data()), start.size()).starts_with("SAW ");
  };
  const auto open = [](const std::unique_ptr<Reader>& reader) -> Result<std::unique_ptr<Decoder>> {
    std::string text(reader->size(), ' ');
    if (const auto read = reader->read(0, std::as_writable_bytes(std::span(text))); !read) return fail(read.error());
    Frame claimed = 0;
    Frame actual = 0;
    if (!(std::istringstream(text.substr(4)) >> claimed >> actual)) return fail("it has no lengths");
    return std::make_unique<SawDecoder>(claimed, actual);
  };
  return {recognises, open};
}

}  // namespace sori::test
