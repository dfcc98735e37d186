#include "flaky_backend.hpp"

#include <algorithm>

namespace sori::soak {

class FlakyBackend::Stream final : public DeviceStream {
 public:
  Stream(FlakyBackend& backend, StreamRequest request, StreamSource& source, std::uint64_t seed)
      : backend_(backend), request_(std::move(request)), source_(source), dice_(seed) {}

 private:
  HostTime call_back() {
    const HostTime now = steady_host_clock().now();
    if (backend_.dies_.exchange(false, std::memory_order_relaxed)) {
      source_.fail();
      return now + std::chrono::hours(1);
    }
    if (const int stall = backend_.stall_ms_.exchange(0, std::memory_order_relaxed); stall > 0) {
      return now + std::chrono::milliseconds(stall);
    }
    if (next_heard_ < now) next_heard_ = after(now, request_.latency);
    const int frames = 1 + dice_.below(request_.rate / 100);
    // Over the ceiling, so that a sample that the engine leaves unwritten shows.
    samples_.assign(frames * request_.channels, 9);
    source_.render(samples_, next_heard_);
    backend_.ear_.hear(samples_);
    next_heard_ = after(next_heard_, Seconds(static_cast<double>(frames) / request_.rate));
    return after(next_heard_, -request_.latency);
  }

  FlakyBackend& backend_;
  StreamRequest request_;
  StreamSource& source_;
  Dice dice_;
  HostTime next_heard_;
  std::vector<float> samples_;
  std::unique_ptr<Repeater> thread_ = steady_host_clock().repeat([this] { return call_back(); });
};

std::vector<DeviceInfo> FlakyBackend::devices() {
  const std::scoped_lock lock(mutex_);
  std::vector<DeviceInfo> list = devices_;
  if (!list.empty()) list.back().is_default = true;
  return list;
}

Result<std::unique_ptr<DeviceStream>> FlakyBackend::open(const StreamRequest& request, StreamSource& source) {
  const std::scoped_lock lock(mutex_);
  if (std::exchange(refuses_, false)) return fail("it is busy");
  return std::make_unique<Stream>(*this, request, source, ++opened_);
}

void FlakyBackend::upset(Dice& dice) {
  const std::scoped_lock lock(mutex_);
  const std::string id = dice.any({"speakers", "headphones", "television"});
  const int what = dice.below(8);
  if (what < 5) std::erase_if(devices_, [&](const DeviceInfo& device) { return device.id == id; });
  if (what < 3) devices_.push_back({id, id, dice.any({0, 16'000, 44'100, 48'000, 96'000}), dice.below(9)});
  if (what == 5) refuses_ = true;
  if (what == 6) dies_ = true;
  if (what == 7) stall_ms_ = dice.below(600);
}

void FlakyBackend::mend() {
  const std::scoped_lock lock(mutex_);
  if (devices_.empty()) devices_.push_back({"speakers", "speakers", 48'000, 2});
  refuses_ = false;
}

DeviceInfo FlakyBackend::simplify() {
  const std::scoped_lock lock(mutex_);
  devices_ = {{"plain", "plain", 48'000, 2, true}};
  return devices_.front();
}

}  // namespace sori::soak
