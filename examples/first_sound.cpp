// Plays an audio file, and then again higher, quieter and to the right.

#include <iostream>
#include <sori/sori.hpp>
#include <thread>

using namespace std::chrono_literals;

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "Usage: example_first_sound FILE\n";
    return 2;
  }
  sori::Engine audio;  // The default device. Without one it is silent, not broken.
  const auto sound = audio.load(argv[1]);
  if (!sound) {
    std::cerr << sound.error().message << '\n';
    return 1;
  }
  audio.play(*sound);
  std::this_thread::sleep_for(300ms);
  audio.play(*sound, {.volume = 0.5F, .pitch = 1.5F, .pan = 0.8F});

  do {
    std::this_thread::sleep_for(100ms);  // A game would run its frames here. There is no update call to make.
  } while (audio.stats().voices > 0);
}
