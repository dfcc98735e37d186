// A game's own effect: a ring modulator, which turns a voice into a robot's.

#include <cmath>
#include <iostream>
#include <numbers>
#include <sori/sori.hpp>
#include <thread>

using namespace std::chrono_literals;

class RingModulator final : public sori::Effect {
 public:
  std::span<const sori::Parameter> parameters() const override { return kParameters; }

  void prepare(int rate, int /*max_channels*/) override { rate_ = rate; }

  // On the audio thread. The engine takes care of fades, bypass and silence.
  void process(const sori::EffectBlock& block) override {
    for (int i = 0; i < sori::kEffectFrames; ++i) {
      const double hz = std::lerp(block.from[0], block.to[0], static_cast<float>(i) / sori::kEffectFrames);
      phase_ = std::fmod(phase_ + hz / rate_, 1);
      const auto carrier = static_cast<float>(std::sin(2 * std::numbers::pi * phase_));
      for (int c = 0; c < block.channels; ++c) block.channel(c)[i] *= carrier;
    }
  }

 private:
  static constexpr sori::Parameter kParameters[] = {
      {.name = "frequency", .initial = 30, .min = 1, .max = 2000, .logarithmic = true}};

  int rate_ = 0;
  double phase_ = 0;
};

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "Usage: example_own_effect FILE\n";
    return 2;
  }
  sori::Engine audio;
  const auto sound = audio.load(argv[1]);
  if (!sound) {
    std::cerr << sound.error().message << '\n';
    return 1;
  }
  const sori::EffectId robot = audio.add_effect(audio.bus("sfx"), std::make_unique<RingModulator>()).value();
  const sori::Voice voice = audio.play(*sound, {.loop = true});

  audio.set_effect(robot, "frequency", 600, 3s);
  std::this_thread::sleep_for(3s);
  audio.remove_effect(robot, 1s);
  std::this_thread::sleep_for(2s);
  audio.stop(voice);
}
