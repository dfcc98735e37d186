// How long load_bank takes, from the file to sounds that can be played by id.

#include <fmt/core.h>

#include <filesystem>
#include <fstream>
#include <random>
#include <string>

#include "sori/bank.hpp"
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

}  // namespace

int main() {
  const fs::path folder = fs::temp_directory_path() / fmt::format("sori-bench-{}", std::random_device()());
  fs::create_directory(folder);
  fmt::print("| Sounds in the bank | load_bank | Target |\n|---|---|---|\n");
  for (const int sounds : {10'000, 100'000}) {
    const std::string path = write_bank(folder, sounds);
    const double seconds = sori::bench::best_of(3, {[&] { return seconds_to_load(path); }})[0];
    fmt::print("| {} | {:.0f} ms | under {} ms |\n", sounds, seconds * 1e3, sounds / 100);
  }
  fs::remove_all(folder);
}
