// Mixing away from the scenes that have targets: real sounds, other clips, other outputs. An argument runs only the
// scenes whose name holds it.

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "sori/sori.hpp"
#include "support/race.hpp"

using namespace sori;
using namespace sori::bench;

namespace {

// The sound effects of four games and a desktop, each in the form in which Sori would hold it.
std::vector<Clip> game_sounds() {
  std::vector<std::filesystem::path> paths;
  for (const char* folder : {"games/chromium-bsu/wav", "games/noiz2sa/sounds", "games/rrootage/sounds",
                             "games/frozen-bubble/snd", "sounds/freedesktop/stereo"}) {
    for (const auto& entry : std::filesystem::directory_iterator(std::filesystem::path("/usr/share") / folder))
      paths.push_back(entry);
  }
  std::ranges::sort(paths);
  std::vector<Clip> clips;
  for (const auto& path : paths) {
    const auto decoder = open_decoder(path.string()).value();
    const AudioInfo& info = decoder->info();
    if (info.frames > 10 * info.rate) continue;
    Clip& clip = clips.emplace_back(Clip{{info.rate, info.channels}});
    if (info.fits_16_bits) {
      clip.samples.resize(info.frames * info.channels);
      decoder->read_16(clip.samples).value();
    } else {
      clip.floats.resize(info.frames * info.channels);
      decoder->read(clip.floats).value();
    }
  }
  return clips;
}

// Nine buses under each of ten, with the voices on the lowest.
void spread_over_buses(SoriPlayer& player, bool filtered) {
  std::vector<Bus> buses;
  for (int i = 0; i < 100; ++i) {
    buses.push_back(player.engine.add_bus(fmt::format("bus {}", i), i < 10 ? Bus{} : buses[i % 10]).value());
    if (filtered) player.engine.add_effect(buses.back(), LowPass{}).value();
  }
  player.engine.stop(player.engine.bus("sfx"));
  for (int i = 0; i < static_cast<int>(player.voices.size()); ++i) player.play(i, buses[10 + i % 90]);
  player.time(10);
}

class FadingPlayer : public SoriPlayer {
 public:
  using SoriPlayer::SoriPlayer;

  void pull() override {
    if (pulls_++ % 200 == 0) engine.set_volume(engine.bus("sfx"), pulls_ % 400 == 1 ? 0.9F : 1, Seconds(1.1));
    SoriPlayer::pull();
  }

 private:
  int pulls_ = 0;
};

}  // namespace

int main(int argc, char** argv) {
  const auto wanted = [&](const std::string& name) { return argc < 2 || name.find(argv[1]) != std::string::npos; };
  const auto run = [&](const std::string& name, const Workload& scene) {
    if (!wanted(name)) return;
    SoriPlayer sori(scene);
    race(name, scene, sori);
  };
  const auto pitched = [](Workload scene) {
    scene.clip_rate = 44'100;
    scene.lowest_pitch = 0.8F;
    scene.highest_pitch = 1.25F;
    return scene;
  };
  print_race_heading();
  const std::vector<Clip> sounds = game_sounds();
  run(fmt::format("{} game sounds at their own rates", sounds.size()), {.recordings = sounds});
  run("The same game sounds, pitched", pitched({.voices = 32, .recordings = sounds}));
  run("Stereo clips", {.clip_channels = 2});
  run("Stereo clips, pitched", pitched({.clip_channels = 2}));
  run("Float clips", {.floats = true});
  run("Float clips, pitched", pitched({.floats = true}));
  run("Stereo float clips, pitched", pitched({.clip_channels = 2, .floats = true}));
  run("30 ms shots, 2,000 a second", {.voices = 60, .shot_seconds = 0.03});
  run("The same shots, pitched", pitched({.voices = 60, .shot_seconds = 0.03}));
  run("At pitch 2 to 4", {256, 44'100, 2, 4});
  run("At pitch 6 to 10", {64, 44'100, 6, 10});
  run("64-frame pulls", {.pull_frames = 64});
  run("64-frame pulls, pitched", pitched({.voices = 16, .pull_frames = 64}));
  run("7.1", {.outputs = 8});
  run("7.1, pitched", pitched({.outputs = 8}));
  for (const bool filtered : {false, true}) {
    const std::string name = filtered ? "100 buses, each with a filter" : "100 buses";
    if (!wanted(name)) continue;
    SoriPlayer sori({});
    spread_over_buses(sori, filtered);
    race(name, {}, sori);
  }
  if (const std::string name = "A bus that is always fading"; wanted(name)) {
    FadingPlayer sori(Workload{});
    race(name, {}, sori);
  }
}
