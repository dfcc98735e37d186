// Sori's mixer against OpenAL Soft's, through their public APIs. An argument runs only the scenes whose name holds it.

#include "support/race.hpp"

using namespace sori::bench;

int main(int argc, char** argv) {
  const auto run = [&](const std::string& name, const Workload& scene, double target) {
    if (argc > 1 && (name + " " + std::to_string(scene.voices)).find(argv[1]) == std::string::npos) return;
    SoriPlayer sori(scene);
    race(name, scene, sori, scene.voices == 256 ? target : 0);
  };
  print_race_heading();
  for (const int voices : {16, 256, 4096}) run("Gain and pan", {voices}, 4);
  for (const int voices : {16, 256, 4096}) run("Pitched", {voices, 44'100, 0.8F, 1.25F}, 4);
  run("48 kHz at pitch 1.5 to 2", {256, 48'000, 1.5F, 2}, 2.5);
  run("22.05 kHz, pitched", {256, 22'050, 0.8F, 1.25F}, 2.5);
}
