#include "device_rig.hpp"

#include <gtest/gtest.h>

#include "sori/encoder.hpp"

namespace sori::test {

DeviceRig::DeviceRig(const std::vector<SimulatedDevice>& devices, Config config, std::uint32_t seed)
    : backend(std::make_shared<SimulatedBackend>(seed)) {
  for (const SimulatedDevice& device : devices) backend->plug(device);
  config.backend = backend;
  config.max_voices = 256;
  config.log = [this](LogLevel level, std::string_view message) {
    if (level != LogLevel::kInfo) warnings.emplace_back(message);
  };
  engine = std::make_unique<Engine>(config);
}

std::string DeviceRig::active() const { return engine->devices().active().value_or(DeviceInfo{"none"}).id; }

std::vector<std::string> DeviceRig::news() const {
  std::vector<std::string> words;
  while (const std::optional<Notification> next = engine->poll()) {
    if (next->kind == Notification::Kind::kDevicesChanged) words.emplace_back("list");
    if (next->kind == Notification::Kind::kActiveDeviceChanged) words.push_back("active:" + next->text);
    if (next->kind == Notification::Kind::kFinished) words.emplace_back("finished");
  }
  return words;
}

Voice DeviceRig::play_tone() const {
  const Samples tone = sine(200, 1);
  return engine->play(engine->load_pcm(interleave({tone, tone}), {.rate = kRate, .channels = 2}).value(),
                      {.loop = true});
}

const Samples& ruler_samples() {
  static const Samples ruler = [] {
    Samples samples(2 * static_cast<std::size_t>(DeviceRig::kRulerLength.count() * kRate), 0.5F);
    float* left = samples.data();
    for (std::size_t i = 0, size = samples.size(); i < size; i += 2) {
      left[i] = 0.5F * static_cast<float>(i) / static_cast<float>(size);
    }
    return samples;
  }();
  return ruler;
}

std::string write_stereo_wav(const TempDir& folder, const Samples& samples) {
  std::string path = folder / "sound.wav";
  const std::unique_ptr<Encoder> encoder = open_encoder(path, {.rate = kRate, .channels = 2}).value();
  EXPECT_TRUE(encoder->write(samples) && encoder->finish());
  return path;
}

Voice DeviceRig::play_ruler(const PlayOptions& options) const {
  return engine->play(engine->load_pcm(ruler_samples(), {.rate = kRate, .channels = 2}).value(), options);
}

std::optional<Seconds> DeviceRig::truth() const {
  const std::span<const float> frame = backend->heard_at(now());
  if (frame.size() < 2 || frame[1] < 0.01F) return std::nullopt;
  return kRulerLength * (static_cast<double>(frame[0]) / frame[1]);
}

}  // namespace sori::test
