#include "player.hpp"

#include <fmt/core.h>

#include <cmath>
#include <limits>

#include "faults.hpp"
#include "sori/tempo_map.hpp"

namespace sori::soak {

void Player::call() {
  static const std::vector<void (*)(Player&)> by_weight = [] {
    std::vector<void (*)(Player&)> all;
    for (const auto table :
         {playing_calls, loading_calls, space_calls, bus_calls, music_calls, output_calls, inspecting_calls}) {
      for (const Call& row : table()) all.insert(all.end(), row.weight, row.make);
    }
    return all;
  }();
  ++tally.calls;
  dice.any(by_weight)(*this);
}

std::optional<Notification> Player::poll() {
  using Kind = Notification::Kind;
  std::optional<Notification> report;
  while (std::optional<Notification> next = engine.poll()) {
    expect_finite(next->position.count(), "poll");
    if (next->kind == Kind::kFinished) ledger.finished.push_back(next->voice);
    tally.reloads += next->kind == Kind::kReloaded ? 1 : 0;
    tally.beats += next->kind == Kind::kBeat ? 1 : 0;
    if (next->kind == Kind::kReport) report = std::move(next);
  }
  return report;
}

Target Player::target() {
  const int kind = dice.below(100);
  if (kind < 76) return voice();
  if (kind < 85) return sound();
  if (kind < 92) return game.emitters.pick(dice);
  if (kind < 96) return tag();
  return game.keeps_time ? bus() : any_bus();
}

const char* Player::id() {
  return dice.any({"step", "shot", "shot", "line", "hum", "floor", "car", "extra", "stems", "packed", "packed loop"});
}

Seconds Player::time(float low, float high) {
  if (game.wild) return Seconds(dice.real(low, high));
  return Seconds(dice.one_in(100) ? dice.bad() : dice.between(low, high));
}

// A voice costs in proportion to its pitch, and under a sanitizer a few high ones would take all the mixer's time.
float Player::pitch() {
  const float drawn = dice.real(0.5F, 1.6F);
  return drawn > 2 && drawn <= kMaxPitch && !game.wild && !dice.one_in(30) ? 2 : drawn;
}

Frame Player::when() {
  constexpr Frame kLast = std::numeric_limits<Frame>::max();
  if (game.wild && dice.one_in(10)) return dice.any({kLast, kLast - 1000, kLast / 2, Frame{1} << 40, kNow + 1});
  if (!dice.one_in(4)) return kNow;
  if (dice.one_in(10)) return dice.any({Frame{-1}, Frame{0}, engine.frame(), engine.earliest_frame() - 1});
  return engine.earliest_frame() + dice.below(engine.to_frames(kFurthestCall));
}

Spatial Player::spatial() {
  Spatial drawn{.enabled = !dice.one_in(10),
                .blend = dice.real(0.5F, 1),
                .rolloff = static_cast<Rolloff>(dice.below(4)),
                .rolloff_factor = dice.real(0, 3),
                .cone_inner = dice.real(0, 360),
                .cone_outer = dice.real(0, 360),
                .cone_gain = dice.real(0, 1),
                .radius = dice.real(0, 4),
                .spread = dice.real(0, 1),
                .doppler = dice.real(0, 2),
                .air_absorption = dice.real(0, 2)};
  if (dice.one_in(2)) drawn.min_distance = dice.real(0.5F, 4);
  if (dice.one_in(2)) drawn.max_distance = dice.real(4, 30);
  if (dice.one_in(2)) drawn.curve = {{dice.real(0, 1), 1}, {dice.real(1, 20), dice.real(0, 1)}};
  return drawn;
}

SoundSettings Player::settings() {
  if (dice.one_in(2)) return {};
  SoundSettings drawn{.volume = dice.real(0.2F, 1),
                      .pitch = pitch(),
                      .pan = dice.real(-1, 1),
                      .loop = dice.one_in(6),
                      .loop_count = dice.whole(3),
                      .from = time(-0.02F, 0.05F),
                      .fade = fade(),
                      .bus = bus(),
                      .priority = dice.whole(3),
                      .low_pass = dice.real(0, 20'000)};
  if (dice.one_in(3)) drawn.overlap_gain = dice.real(0, 1);
  if (dice.one_in(4)) drawn.position = dice.place();
  if (dice.one_in(4)) drawn.spatial = spatial();
  if (dice.one_in(2)) drawn.tempo = std::make_shared<TempoMap>(TempoMap::make({dice.between(300, 900)}).value());
  return drawn;
}

PlayOptions Player::play_options() {
  PlayOptions options{.volume = dice.real(0.1F, 1), .at = when()};
  if (dice.one_in(2)) options.pitch = pitch();
  if (dice.one_in(3)) options.pan = dice.real(-1, 1);
  if (dice.one_in(12)) options.loop = dice.one_in(2);
  if (dice.one_in(12)) options.loop_count = dice.whole(4);
  if (dice.one_in(20)) options.loop_region = LoopRegion{dice.whole(3000), dice.whole(9000)};
  if (dice.one_in(20)) options.loop_region = LoopRegion{100, 101 + dice.below(20)};
  if (dice.one_in(5)) options.from = time(-0.1F, 1);
  if (dice.one_in(4)) options.fade = fade();
  if (dice.one_in(2)) options.bus = any_bus();
  if (dice.one_in(4)) options.priority = dice.whole(3);
  if (dice.one_in(3)) options.position = dice.place();
  if (dice.one_in(6)) options.emitter = game.emitters.pick(dice);
  if (dice.one_in(12)) options.relative = true;
  if (dice.one_in(12)) options.velocity = dice.place();
  if (dice.one_in(12)) options.direction = dice.place();
  if (dice.one_in(6)) options.spatial = spatial();
  if (dice.one_in(12)) options.occlusion = dice.real(0, 1);
  if (dice.one_in(8)) options.low_pass = dice.real(20, 30'000);
  if (dice.one_in(12)) options.high_pass = dice.real(0, 2000);
  while (dice.one_in(6)) options.sends.push_back({any_bus(), dice.real(0, 1)});
  return options;
}

void Player::keep(Voice voice) {
  if (!voice) return;
  game.voices.put(dice, voice);
  ledger.started.push_back(voice);
  ++tally.voices;
}

void Player::keep(Sound sound) {
  if (!sound) return;
  ledger.sounds.push_back(sound);
  engine.unload(game.sounds.put(dice, sound));
}

void Player::keep(Ticket ticket) {
  if (ticket) game.tickets.put(dice, ticket);
}

void Player::refused(const Error& error) {
  ++tally.refusals;
  if (error.message.empty()) report_fault("message", "a call failed and did not say why");
}

void Player::expect_finite(double value, const char* call) {
  if (!std::isfinite(value)) report_fault("answer", fmt::format("{} gave {}", call, value));
}

}  // namespace sori::soak
