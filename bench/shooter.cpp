// The shooter's frame with over 5,000 bullets alive and no graphics card, and what its sound costs.

#include "stage/shooter/shooter.hpp"

#include <SDL.h>
#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "stage/frame/rasteriser.hpp"
#include "stage/frame/simulation.hpp"
#include "support/timing.hpp"

using namespace sori;
using namespace sori::bench;
using namespace sori::stage;

namespace {

constexpr int kWarmUpFrames = 8 * kUpdateRate;
constexpr int kTimedFrames = 10 * kUpdateRate;

/// What a window does with a finished picture when SDL gives it the software renderer.
class SoftwareScreen {
 public:
  SoftwareScreen(int width, int height)
      : surface_(SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_XRGB8888), SDL_FreeSurface),
        renderer_(SDL_CreateSoftwareRenderer(surface_.get()), SDL_DestroyRenderer),
        texture_(
            SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_XBGR8888, SDL_TEXTUREACCESS_STREAMING, width, height)) {}

  void show(const Bitmap& picture) {
    SDL_UpdateTexture(texture_, nullptr, picture.pixels.data(), picture.width * 4);
    SDL_RenderCopy(renderer_.get(), texture_, nullptr, nullptr);
    SDL_RenderPresent(renderer_.get());
  }

 private:
  std::shared_ptr<SDL_Surface> surface_;
  std::shared_ptr<SDL_Renderer> renderer_;
  SDL_Texture* texture_;
};

void print_row(const char* name, const std::vector<double>& seconds) {
  const double mean = std::reduce(seconds.begin(), seconds.end()) / kTimedFrames;
  fmt::print("  {:<34}{:6.2f} ms mean {:6.2f} ms worst {:6.1f}% of a frame\n", name, mean * 1e3,
             std::ranges::max(seconds) * 1e3, 100 * mean / kStep.count());
}

Result<> measure(int width, int height) {
  Simulation simulation({.scenes = {shooter_entry()}, .unattended = true});
  Stage& stage = simulation.stage();
  if (Result<> started = stage.start("shooter", {stage.content("shooter/barrages/swarm.xml")}); !started)
    return started;
  for (int i = 0; i < kWarmUpFrames; ++i) simulation.step();

  SoftwareScreen screen(width, height);
  Bitmap picture;
  std::vector<float> mix(2 * kRecordingRate / kUpdateRate);
  std::vector<double> updating, listing, filling, showing, whole, mixing;
  std::size_t fewest = kMaxBullets;
  int voices = 0;
  for (int i = 0; i < kTimedFrames; ++i) {
    const ImDrawData* list = nullptr;
    updating.push_back(cpu_seconds_of([&] { stage.update(); }));
    listing.push_back(cpu_seconds_of([&] {
      list = &stage.render({static_cast<float>(width), static_cast<float>(height)});
    }));
    filling.push_back(cpu_seconds_of([&] { rasterise(*list, picture); }));
    showing.push_back(cpu_seconds_of([&] { screen.show(picture); }));
    whole.push_back(updating.back() + listing.back() + filling.back() + showing.back());
    mixing.push_back(cpu_seconds_of([&] { stage.audio().render(mix); }));
    stage.clock().sleep(kStep);
    fewest = std::min(fewest, dynamic_cast<Shooter&>(*stage.scene()).game().field().bullets().size());
    voices = std::max(voices, stage.audio().stats().heard_voices);
  }

  fmt::print("{} by {}: at least {} bullets, at most {} voices mixed, {} commands dropped\n", width, height, fewest,
             voices, stage.audio().stats().dropped_commands);
  print_row("Update, with its audio calls", updating);
  print_row("Listing what to draw", listing);
  print_row("Drawing it in software", filling);
  print_row("SDL's copy to the screen", showing);
  print_row("The whole frame (target: 16.67 ms)", whole);
  print_row("Mixing, on the audio thread", mixing);
  return {};
}

}  // namespace

int main() {
  const Result<> measured = measure(1280, 720).and_then([] { return measure(1920, 1080); });
  if (!measured) fmt::print(stderr, "{}\n", measured.error().message);
  return measured ? 0 : 1;
}
