// A game's own source: a motor that is computed as it plays, revved by pitch and driven from left to right.

#include <atomic>
#include <cmath>
#include <iostream>
#include <numbers>
#include <sori/sori.hpp>
#include <thread>

using namespace std::chrono_literals;

class Motor final : public sori::Generator {
 public:
  /// How harsh it sounds, from 0 to 0.9. The game writes it and the audio thread reads it.
  std::atomic<float> load{0.3F};

  sori::PcmFormat format() const override { return {.rate = kRate, .channels = 1}; }

  // On the audio thread.
  std::size_t generate(std::span<float> samples) override {
    const double wanted = load;
    for (float& sample : samples) {
      harshness_ += (wanted - harshness_) * 0.001;  // A jump would click.
      phase_ = std::fmod(phase_ + 2 * std::numbers::pi * 55 / kRate, 2 * std::numbers::pi);
      // The sum of all harmonics, each weaker than the last by the same ratio.
      sample = static_cast<float>(0.3 * (1 - harshness_ * harshness_) * std::sin(phase_) /
                                  (1 + harshness_ * (harshness_ - 2 * std::cos(phase_))));
    }
    return samples.size();  // Fewer would end the voice.
  }

 private:
  static constexpr int kRate = 48'000;

  double phase_ = 0;
  double harshness_ = 0;
};

int main() {
  sori::Engine audio;
  sori::Meter meter = audio.meter(audio.bus("master"));
  const auto motor = std::make_shared<Motor>();
  const sori::Voice voice = audio.play(motor, {.pan = -1, .fade = 200ms});

  audio.set_pitch(voice, 3, 3s);
  audio.set_pan(voice, 1, 3s);
  for (int step = 0; step < 6; ++step) {
    motor->load = 0.3F + 0.1F * static_cast<float>(step);
    std::this_thread::sleep_for(500ms);
    const sori::Levels levels = meter.levels();
    std::cout << "left " << levels.channel_rms[0] << ", right " << levels.channel_rms[1] << '\n';
  }
  audio.stop(voice, 300ms);
  std::this_thread::sleep_for(400ms);
}
