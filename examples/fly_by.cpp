// Flies a buzzing engine past the listener. With --hrtf, it is rendered for headphones.

#include <cmath>
#include <sori/sori.hpp>
#include <string_view>
#include <thread>
#include <vector>

using namespace std::chrono_literals;

int main(int argc, char** argv) {
  sori::Engine audio;
  audio.set_hrtf(argc > 1 && std::string_view(argv[1]) == "--hrtf");
  audio.set_space({.air_absorption = 1});

  // One cycle of a 120 Hz buzz. A game would load a file.
  std::vector<float> cycle(400);
  for (std::size_t i = 0; i < cycle.size(); ++i) {
    for (int harmonic = 1; harmonic <= 30; ++harmonic) {
      cycle[i] += 0.2F * std::sin(6.2831853F * static_cast<float>(harmonic * i) / 400) / static_cast<float>(harmonic);
    }
  }
  const sori::Sound buzz =
      audio.load_pcm(cycle, {}, {.settings = {.loop = true, .spatial = {.min_distance = 5}}}).value();

  const auto place_at = [](sori::Seconds time) {
    return sori::Vec3{-90 + 30 * static_cast<float>(time.count()), 3, -4};
  };
  const sori::Voice plane = audio.play(buzz, {.fade = 500ms, .position = place_at(0s)});
  const auto start = std::chrono::steady_clock::now();
  for (sori::Seconds time{0}; time < 6s; time = std::chrono::steady_clock::now() - start) {
    audio.set_position(plane, place_at(time));  // The engine smooths the steps and works out the Doppler shift.
    std::this_thread::sleep_for(16ms);
  }
  audio.stop(plane, 300ms);
  std::this_thread::sleep_for(400ms);
}
