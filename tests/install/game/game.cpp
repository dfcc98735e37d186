// Plays a file through an effect of the game's own and a built-in one, and fails unless it is heard. Usage: game FILE

#include <algorithm>
#include <iostream>
#include <sori/sori.hpp>

namespace {

class Listener final : public sori::Effect {
 public:
  explicit Listener(float& peak) : peak_(peak) {}
  void prepare(int /*rate*/, int /*max_channels*/) override {}
  void process(const sori::EffectBlock& block) override { peak_ = std::max(peak_, std::ranges::max(block.channel(0))); }

 private:
  float& peak_;
};

}  // namespace

int main(int argc, char** argv) {
  float peak = 0;
  sori::Engine audio({.output = sori::Output::kOffline});
  const auto sound = audio.load(argc > 1 ? argv[1] : "");
  if (!sound) {
    std::cerr << sound.error().message << '\n';
    return 1;
  }
  audio.add_effect(audio.bus("master"), sori::Reverb{}).value();
  audio.add_effect(audio.bus("master"), std::make_unique<Listener>(peak)).value();
  audio.play(*sound);
  std::vector<float> out(audio.channels() * audio.rate() / 4);
  audio.render(out);
  std::cout << "peak " << std::ranges::max(out) << '\n';
  return peak > 0.01F && std::ranges::max(out) > 0.01F ? 0 : 1;
}
