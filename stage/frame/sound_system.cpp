#include "stage/frame/sound_system.hpp"

#include <utility>

#include "sori/devices.hpp"
#include "sori/host_clock.hpp"

namespace sori::stage {
namespace {

constexpr Seconds kLeavingFade{0.15};
constexpr Seconds kBankLingers{2};

// An engine that ends fades out its device. A recording is taken before that, and would end in a click.
void fade_and_stop(MixTap& tap, Engine& engine) {
  engine.set_volume(engine.bus("master"), 0, Seconds(0.03));
  steady_host_clock().sleep(Seconds(0.1));
  tap.stop();
}

}  // namespace

SoundSystem::SoundSystem(Config config, TapCallback listener)
    : config_(std::move(config)), listener_(std::move(listener)) {
  start();
}

SoundSystem::~SoundSystem() {
  if (listener_) fade_and_stop(tap_, *engine_);
}

void SoundSystem::start() {
  engine_ = std::make_unique<Engine>(config_);
  if (listener_) tap_ = engine_->tap(listener_);
}

void SoundSystem::restart() {
  config_.device = engine_->devices().chosen();
  const Calibration calibration = engine_->devices().calibration();
  if (listener_) fade_and_stop(tap_, *engine_);
  engine_.reset();
  bank_ = {};
  former_.clear();
  start();
  engine_->devices().set_calibration(calibration);
}

Result<> SoundSystem::enter(const std::string& bank_path, const std::string& scene) {
  bank_path_ = bank_path;
  if (bank_path.empty()) return engine_->stop_music({}, kLeavingFade);
  return reload().and_then([&] { return engine_->enter_scene(scene); });
}

void SoundSystem::leave() {
  for (const char* name : {"master", "music", "sfx", "ui"}) {
    const Bus bus = engine_->bus(name);
    // What the player had silenced must not be heard again on the way out.
    const bool silent = engine_->is_paused(bus) || engine_->is_muted(bus);
    if (silent || name == std::string_view("sfx")) engine_->stop(bus, silent ? kDeclick : kLeavingFade);
    engine_->resume(bus);
    engine_->unmute(bus, kLeavingFade);
    engine_->set_volume(bus, 1, kLeavingFade);
  }
  // The next scene has no use for this one's news.
  while (engine_->poll()) continue;
  former_.push_back({std::exchange(bank_, {}), engine_->frame() + engine_->to_frames(kBankLingers)});
}

Result<> SoundSystem::reload() {
  unload_bank(*engine_, std::exchange(bank_, {}));
  return load_bank(*engine_, bank_path_).map([this](Bank bank) { bank_ = std::move(bank); });
}

void SoundSystem::update() {
  while (!former_.empty() && former_.front().unload_at <= engine_->frame()) {
    unload_bank(*engine_, former_.front().bank);
    former_.erase(former_.begin());
  }
}

}  // namespace sori::stage
