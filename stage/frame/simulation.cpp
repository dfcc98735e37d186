#include "stage/frame/simulation.hpp"

#include <atomic>

#include "sori/backend.hpp"
#include "stage/frame/rasteriser.hpp"

namespace sori::stage {
namespace {

/// No devices, and time that passes only by sleeping. An offline engine asks for nothing else.
class StillBackend final : public Backend, HostClock {
 public:
  std::vector<DeviceInfo> devices() override { return {}; }
  Result<std::unique_ptr<DeviceStream>> open(const StreamRequest&, StreamSource&) override {
    return fail("it is simulated");
  }
  HostClock& clock() override { return *this; }

 private:
  HostTime now() override { return now_; }
  void sleep(Seconds duration) override { now_ = after(now_, duration); }
  std::unique_ptr<Repeater> repeat(std::function<HostTime()>) override { return nullptr; }

  std::atomic<HostTime> now_{HostTime(std::chrono::hours(1))};
};

StageOptions without_device(StageOptions options) {
  if (options.audio.backend) return options;
  options.audio.output = Output::kOffline;
  options.audio.rate = kRecordingRate;
  options.audio.channels = 2;
  options.audio.backend = std::make_shared<StillBackend>();
  // What is rendered is handed over instead, since that includes the silence of a lost focus.
  options.listener = nullptr;
  return options;
}

}  // namespace

Simulation::Simulation(StageOptions options)
    : listener_(options.listener), is_offline_(!options.audio.backend), stage_(without_device(std::move(options))) {}

void Simulation::step(Seconds duration) {
  stage_.update();
  stage_.render(size_);
  if (is_offline_) {
    Engine& engine = stage_.audio();
    const Frame first = engine.frame();
    mix_.resize(2 * engine.to_frames(duration));
    engine.render(mix_);
    if (listener_) listener_({mix_, 2, first, stage_.now()});
  }
  stage_.clock().sleep(duration);
}

Bitmap Simulation::picture() {
  Bitmap bitmap;
  // Dear ImGui lays a new window out in one picture, and shows it in the next.
  stage_.render(size_);
  rasterise(stage_.render(size_), bitmap);
  return bitmap;
}

}  // namespace sori::stage
