#include "support/simulated_backend.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace sori::test {

class SimulatedBackend::Stream final : public DeviceStream {
 public:
  Stream(SimulatedBackend& backend, StreamRequest request, StreamSource& source)
      : backend_(backend),
        request_(std::move(request)),
        source_(source),
        stalled_until_(after(backend.clock_.now(), backend.find(request_.device)->start_time)),
        job_(backend.clock_.repeat([this] { return call_back(); })) {
    backend_.stream_ = this;
  }

  // What was still in the buffer is never heard.
  ~Stream() override {
    backend_.stream_ = nullptr;
    std::erase_if(backend_.chunks_, [this](const Chunk& chunk) { return chunk.heard_at > backend_.clock_.now(); });
  }

  std::string current_device() override { return request_.device; }
  void move_to(const std::string& id) { request_.device = id; }
  void stall_until(HostTime time) { stalled_until_ = time; }

  void kill(bool quietly) {
    dead_ = true;
    if (!quietly) source_.fail();
  }

 private:
  double uniform() { return static_cast<double>(backend_.random_()) / std::mt19937::max(); }

  HostTime call_back() {
    const HostTime now = backend_.clock_.now();
    if (dead_) return HostTime::max();
    if (now < stalled_until_) return stalled_until_;
    const SimulatedDevice& device = *backend_.find(request_.device);
    const Seconds buffer = device.buffer > Seconds(0) ? device.buffer : request_.latency;
    const double rate = request_.rate * (1 + device.ppm * 1e-6);
    const auto next_plays_at = [&] { return after(start_, Seconds(static_cast<double>(written_) / rate)); };
    if (now > next_plays_at()) {
      start_ = after(now, buffer - device.jitter / 2);
      written_ = 0;
    }

    const auto frames = static_cast<std::size_t>((0.1 + 0.4 * uniform()) * buffer.count() * request_.rate);
    // Not zeros, so that a sample that the engine leaves unwritten shows.
    Chunk chunk{device.id, after(next_plays_at(), device.delay), rate, request_.channels,
                std::vector<float>(frames * request_.channels, 9)};
    source_.render(chunk.samples,
                   device.guesses ? after(now, buffer - device.jitter / 2 + device.delay) : chunk.heard_at);
    backend_.chunks_.push_back(std::move(chunk));
    written_ += frames;
    return after(next_plays_at(), device.jitter * uniform() - buffer);
  }

  SimulatedBackend& backend_;
  StreamRequest request_;
  StreamSource& source_;
  HostTime stalled_until_;
  HostTime start_;
  std::size_t written_ = 0;
  bool dead_ = false;
  std::unique_ptr<Repeater> job_;
};

std::vector<DeviceInfo> SimulatedBackend::devices() {
  std::vector<DeviceInfo> list;
  for (const SimulatedDevice& device : devices_) {
    const bool is_default = find(default_) ? device.id == default_ : list.empty();
    list.push_back({device.id, "Output " + device.id, device.rate, device.channels, is_default});
  }
  return list;
}

Result<std::unique_ptr<DeviceStream>> SimulatedBackend::open(const StreamRequest& request, StreamSource& source) {
  const SimulatedDevice* device = find(request.device);
  if (!device || device->refuses || stream_) return fail("it is busy");
  requests_.push_back(request);
  return std::make_unique<Stream>(*this, request, source);
}

SimulatedDevice* SimulatedBackend::find(const std::string& id) {
  const auto found = std::ranges::find(devices_, id, &SimulatedDevice::id);
  return found == devices_.end() ? nullptr : &*found;
}

void SimulatedBackend::unplug(const std::string& id, bool quietly) {
  std::erase_if(devices_, [&](const SimulatedDevice& device) { return device.id == id; });
  if (stream_ && stream_->current_device() == id) stream_->kill(quietly);
}

void SimulatedBackend::stall(Seconds duration) { stream_->stall_until(after(clock_.now(), duration)); }

void SimulatedBackend::kill_stream() { stream_->kill(false); }

void SimulatedBackend::move_stream(const std::string& id) { stream_->move_to(id); }

std::span<const float> SimulatedBackend::heard_at(HostTime time) const {
  const auto chunk = std::find_if(chunks_.rbegin(), chunks_.rend(), [&](const Chunk& c) { return c.heard_at <= time; });
  if (chunk == chunks_.rend()) return {};
  const auto at = static_cast<std::size_t>(Seconds(time - chunk->heard_at).count() * chunk->rate) * chunk->channels;
  if (at >= chunk->samples.size()) return {};
  return std::span(chunk->samples).subspan(at, chunk->channels);
}

std::vector<float> SimulatedBackend::played(const std::string& id, HostTime since, int channel) {
  std::vector<float> samples;
  for (const Chunk& chunk : chunks_) {
    if (chunk.device != id || chunk.heard_at < since || chunk.heard_at > clock_.now()) continue;
    for (std::size_t i = channel; i < chunk.samples.size(); i += chunk.channels) samples.push_back(chunk.samples[i]);
  }
  return samples;
}

}  // namespace sori::test
