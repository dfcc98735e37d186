// How long load_bank takes, from the file to sounds that can be played by id, and what playing them costs.

#include <fmt/ranges.h>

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

struct Scene {
  /// What a play is given besides its id.
  enum class With { kNothing, kPosition, kVelocity, kSend, kBatch, kFrame, kGlide };

  const char* title;
  const char* id;
  With with = With::kNothing;
  /// Voices that are playing already, and those of each play.
  int crowd = 0;
  int layers = 1;
};

// As a game writes them, so the time has the making of the options.
void play_many(sori::Engine& engine, const Scene& scene, int plays) {
  using With = Scene::With;
  const char* const id = scene.id;
  const sori::Bus ui = engine.bus("ui");
  const sori::Frame soon = engine.earliest_frame() + 100;
  const auto repeat = [&](auto&& play) {
    for (int i = 0; i < plays; ++i) play(sori::Vec3{static_cast<float>(i % 16), 0, 1});
  };
  if (scene.with == With::kPosition) return repeat([&](sori::Vec3 place) { engine.play(id, {.position = place}); });
  if (scene.with == With::kVelocity)
    return repeat([&](sori::Vec3 place) { engine.play(id, {.position = place, .velocity = place}); });
  if (scene.with == With::kSend) return repeat([&](sori::Vec3) { engine.play(id, {.sends = {{ui, 0.5F}}}); });
  if (scene.with == With::kFrame) return repeat([&](sori::Vec3) { engine.play(id, {.at = soon}); });
  const auto plain = [&](sori::Vec3) { engine.play(id); };
  if (scene.with != With::kBatch) return repeat(plain);
  const sori::Batch together = engine.batch();
  repeat(plain);
}

// This many plays in one game frame, by the best of many rounds, since the machine interrupts.
PlayTimes time_burst(const fs::path& bank, const Scene& scene, int plays) {
  sori::Config config{.output = sori::Output::kManual};
  config.max_voices = std::max(config.max_voices, scene.layers * plays);
  sori::Engine engine(config);
  sori::load_bank(engine, bank.string(), {.read_audio = true}).value();
  engine.set_parameter("x", 0.5);
  engine.set_switch("surface", "stone");
  for (int i = 0; i < scene.crowd; ++i) engine.play("plain", {.volume = 0, .loop = true});
  std::vector<float> out(2 * 480);
  PlayTimes best;
  for (int round = 0; round < 60; ++round) {
    if (scene.with == Scene::With::kGlide) engine.set_parameter("x", round % 2, sori::Seconds(0.5));
    best.call = std::min(best.call, sori::bench::cpu_seconds_of([&] { play_many(engine, scene, plays); }) / plays);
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

std::string write_designs(const fs::path& folder) {
  const std::vector<float> samples(4800, 0.001F);
  auto encoder = sori::open_encoder((folder / "shot.wav").string(), {.rate = 48'000, .channels = 1}).value();
  if (!encoder->write(samples) || !encoder->finish()) std::abort();
  const fs::path path = folder / "plays.json";
  std::ofstream bank(path);
  bank << R"({
    "buses": {"oldest": {"max_instances": 1000}, "quietest": {"max_instances": 32, "steal": "quietest"}},
    "sounds": {
      "plain": {"file": "shot.wav"},
      "varied": {"files": ["shot.wav", "shot.wav", "shot.wav"], "pitch": [0.9, 1.1], "volume": [0.8, 1]},
      "switched": {"switch": "surface", "cases": {"grass": "shot.wav", "stone": {"files": ["shot.wav", "shot.wav"]}}},
      "merged": {"file": "shot.wav", "merge": 0.02},
      "limited": {"file": "shot.wav", "max_instances": 8},
      "oldest": {"file": "shot.wav", "bus": "oldest"},
      "quietest": {"file": "shot.wav", "bus": "quietest"},
      "rich": {"layers": [{"files": ["shot.wav", "shot.wav", "shot.wav"], "pitch": [0.9, 1.1]},
                          {"files": ["shot.wav", "shot.wav"], "volume": [0.5, 1]}, {"file": "shot.wav", "delay": 0.01}]},
      "curved": {"file": "shot.wav", "curves": {"x": {"volume": [[0, 1], [1, 0.5]], "pitch": [[0, 1], [1, 2]],
                                                      "low_pass": [[0, 900], [1, 9000]]}}},
      "sent": {"file": "shot.wav", "curves": {"x": {"sends": {"ui": [[0, 1], [1, 0]]}}}})";
  for (const int layers : {2, 4, 8, 16})
    bank << fmt::format(R"(, "{}": {{"layers": [{}]}})", layers,
                        fmt::join(std::vector<std::string>(layers, R"("shot.wav")"), ","));
  bank << "}}";
  return path.string();
}

void time_all_plays(const fs::path& folder) {
  using With = Scene::With;
  const std::string bank = write_designs(folder);
  fmt::print(
      "\n| A play by id | One of 256 in a frame | One of 5,000 | The next 10 ms of mixing | Dropped |\n"
      "|---|--:|--:|--:|--:|\n");
  for (const Scene& scene : std::initializer_list<Scene>{
           {"A plain sound", "plain"},
           {"Variations and two ranges", "varied"},
           {"A switch, then variations", "switched"},
           {"`merge`", "merged"},
           {"`max_instances` of 8", "limited"},
           {"A bus limit of 1,000, beside 10,000 voices", "oldest", With::kNothing, 10'000},
           {"A bus limit of 32 by `quietest`, beside 10,000 voices", "quietest", With::kNothing, 10'000},
           {"Three curves", "curved"},
           {"The same during a glide", "curved", With::kGlide},
           {"A curve for a send", "sent"},
           {.title = "2 layers", .id = "2", .layers = 2},
           {.title = "4 layers", .id = "4", .layers = 4},
           {.title = "8 layers", .id = "8", .layers = 8},
           {.title = "16 layers", .id = "16", .layers = 16},
           {.title = "3 layers: two with variations and a range, one with a delay", .id = "rich", .layers = 3},
           {"Variations and two ranges, in a batch", "varied", With::kBatch},
           {"The same with a position", "varied", With::kPosition},
           {"With a position and a velocity", "varied", With::kVelocity},
           {"With a send", "varied", With::kSend},
           {"With a frame to start on", "varied", With::kFrame}}) {
    const PlayTimes flood = time_burst(bank, scene, 5000);
    fmt::print("| {} | {:.0f} ns | {:.0f} ns | {:.2f} ms | {} |\n", scene.title,
               time_burst(bank, scene, 256).call * 1e9, flood.call * 1e9, flood.mix * 1e3, flood.dropped);
  }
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
