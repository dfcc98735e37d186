// How long load_bank takes, from the file to sounds that can be played by id, and what playing them costs.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <random>
#include <string>
#include <vector>

#include "sori/bank.hpp"
#include "sori/encoder.hpp"
#include "sori/engine.hpp"
#include "support/timing.hpp"

namespace {

namespace fs = std::filesystem;

// Each sound has a file of its own. They are empty, since loading a bank only checks that they are there.
std::string write_bank(const fs::path& folder, int sounds) {
  const fs::path path = folder / "sounds.json";
  std::ofstream bank(path);
  bank << "{\"sounds\": {\n";
  for (int i = 0; i < sounds; ++i) {
    const std::ofstream audio(folder / fmt::format("{}.wav", i));
    bank << fmt::format(R"({}"sound_{}": {{"file": "{}.wav", "volume": 0.8, "bus": "ui", "tags": ["level_{}"]}})",
                        i > 0 ? ",\n" : "", i, i, i % 100);
  }
  bank << "}}\n";
  return path.string();
}

double seconds_to_load(const std::string& path) {
  sori::Engine engine({.output = sori::Output::kOffline});
  return sori::bench::cpu_seconds_of([&] { sori::load_bank(engine, path).value(); });
}

struct PlayTimes {
  double call = HUGE_VAL;
  double mix = HUGE_VAL;
  std::uint64_t dropped = 0;
};

// This many plays in one game frame, by the best of many rounds, since the machine interrupts.
PlayTimes time_burst(const fs::path& bank, const char* id, int crowd, int plays) {
  sori::Engine engine({.output = sori::Output::kManual});
  sori::load_bank(engine, bank.string(), {.read_audio = true}).value();
  engine.set_parameter("x", 0.5);
  for (int i = 0; i < crowd; ++i) engine.play("plain", {.volume = 0, .loop = true});
  std::vector<float> out(2 * 480);
  PlayTimes best;
  for (int round = 0; round < 60; ++round) {
    const double calls = sori::bench::cpu_seconds_of([&] {
      for (int i = 0; i < plays; ++i) engine.play(id);
    });
    best.call = std::min(best.call, calls / plays);
    best.mix = std::min(best.mix, sori::bench::cpu_seconds_of([&] { engine.render(out); }));
    for (int i = 0; i < 15; ++i) {
      engine.render(out);
      while (engine.poll()) {
      }
    }
  }
  best.dropped = engine.stats().dropped_commands + engine.stats().stolen_voices;
  return best;
}

// `crowd` voices are playing already.
void time_plays(const fs::path& bank, const char* id, const char* title, int crowd = 0) {
  const PlayTimes flood = time_burst(bank, id, crowd, 5000);
  fmt::print("| {} | {:.0f} ns | {:.0f} ns | {:.2f} ms | {} |\n", title, time_burst(bank, id, crowd, 256).call * 1e9,
             flood.call * 1e9, flood.mix * 1e3, flood.dropped);
}

void time_all_plays(const fs::path& folder) {
  const std::vector<float> samples(4800, 0.001F);
  auto encoder = sori::open_encoder((folder / "shot.wav").string(), {.rate = 48'000, .channels = 1}).value();
  if (!encoder->write(samples) || !encoder->finish()) std::abort();
  const fs::path bank = folder / "plays.json";
  std::ofstream(bank) << R"({
    "buses": {"oldest": {"max_instances": 1000}, "quietest": {"max_instances": 32, "steal": "quietest"}},
    "sounds": {
      "plain": {"file": "shot.wav"},
      "varied": {"files": ["shot.wav", "shot.wav", "shot.wav"], "pitch": [0.9, 1.1], "volume": [0.8, 1]},
      "merged": {"file": "shot.wav", "merge": 0.02},
      "limited": {"file": "shot.wav", "max_instances": 8},
      "oldest": {"file": "shot.wav", "bus": "oldest"},
      "quietest": {"file": "shot.wav", "bus": "quietest"},
      "layered": {"layers": ["shot.wav", "shot.wav"]},
      "three": {"layers": ["shot.wav", "shot.wav", "shot.wav"]},
      "sent": {"file": "shot.wav", "curves": {"x": {"sends": {"ui": [[0, 1], [1, 0]]}}}},
      "curved": {"file": "shot.wav", "curves": {"x": {"volume": [[0, 1], [1, 0]]}}}}})";
  fmt::print(
      "\n| A play by id | One of 256 in a frame | One of 5,000 | The next 10 ms of mixing | Dropped |\n"
      "|---|--:|--:|--:|--:|\n");
  time_plays(bank, "plain", "A plain sound");
  time_plays(bank, "varied", "Variations and two ranges");
  time_plays(bank, "merged", "`merge`");
  time_plays(bank, "limited", "`max_instances` of 8");
  time_plays(bank, "oldest", "A bus limit of 1,000, beside 10,000 voices", 10'000);
  time_plays(bank, "quietest", "A bus limit of 32 by `quietest`, beside 10,000 voices", 10'000);
  time_plays(bank, "layered", "Two layers");
  time_plays(bank, "three", "Three layers");
  time_plays(bank, "curved", "A curve");
  time_plays(bank, "sent", "A curve for a send");
  fmt::print("\nTargets: a play by id takes under 100 ns, and no merged trigger is dropped.\n");
}

}  // namespace

int main() {
  const fs::path top = fs::temp_directory_path() / fmt::format("sori-bench-{}", std::random_device()());
  const fs::path folder = top / "projects/game/assets/audio";
  fs::create_directories(folder);
  fmt::print("| Sounds in the bank | load_bank | Target |\n|---|---|---|\n");
  for (const int sounds : {10'000, 100'000}) {
    const std::string path = write_bank(folder, sounds);
    const double seconds = sori::bench::best_of(3, {[&] { return seconds_to_load(path); }})[0];
    fmt::print("| {} | {:.0f} ms | under {} ms |\n", sounds, seconds * 1e3, sounds / 100);
  }
  time_all_plays(folder);
  fs::remove_all(top);
}
