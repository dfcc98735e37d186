// Calls about the output, what happens to devices, and engines that come and go.
#include "flaky_backend.hpp"
#include "player.hpp"
#include "sori/devices.hpp"

namespace sori::soak {
namespace {

void ask_about_devices(Player& p) {
  const Devices& devices = p.engine.devices();
  devices.list();
  devices.active();
  devices.chosen();
  Player::expect_finite(devices.latency().count(), "latency");
  p.engine.channels();
  p.engine.is_suspended();
}

void calibrate(Player& p) {
  Devices& devices = p.engine.devices();
  p.worked(devices.adjust_offset(Seconds(p.dice.real(-0.02F, 0.02F))));
  devices.set_calibration(p.dice.one_in(2) ? Calibration() : devices.calibration());
}

// A second engine, of any shape, takes calls that the first could never be rid of, and is destroyed in full flight.
void run_another_engine(Player& p) {
  if (p.game.wild) return;
  Ledger outlives_it;
  Game other(p.game.files, {.output = p.dice.any({Output::kOffline, Output::kManual}),
                            .rate = p.dice.any({8'000, 44'100, 48'000, 192'000}),
                            .channels = p.dice.below(9),
                            .max_heard = 1 + p.dice.below(8),
                            .max_voices = 1 + p.dice.below(40),
                            .max_queued = 16 + p.dice.below(200),
                            .max_scheduled = 16 + p.dice.below(200),
                            .seed = p.dice.bits(),
                            .record = p.dice.one_in(2)});
  other.wild = true;
  other.keeps_time = false;
  Player player(other, p.dice.bits());
  player.worked(load_bank(player.engine, other.files / "bank.json"));
  for (int calls = p.dice.below(600); calls > 0; --calls) {
    player.call();
    if (calls % 16 == 0) other.pass(Seconds(p.dice.between(0, 0.004F)));
  }
  player.worked(player.engine.save_recording(other.files / p.dice.any({"recording.json", "recording.zip"})));
  p.tally.calls += player.tally.calls;
  // Its callback calls the engine.
  player.ledger.tap.stop();
  outlives_it = std::move(player.ledger);
}

}  // namespace

std::vector<Call> output_calls() {
  return {
      {6,
       [](Player& p) {
         if (p.game.backend) p.game.backend->upset(p.dice);
       }},
      {40, ask_about_devices},
      {1,
       [](Player& p) {
         p.worked(p.engine.devices().choose(p.dice.any({"", "speakers", "headphones", "none"})));
       }},
      {1, [](Player& p) { p.worked(p.engine.devices().set_latency(p.time(0, 0.06F))); }},
      {4, calibrate},
      {1, [](Player& p) { p.engine.suspend(); }},
      {100, [](Player& p) { p.engine.resume(); }},
      {30, [](Player& p) { p.engine.set_focused(!p.dice.one_in(20)); }},
      {2, run_another_engine},
  };
}

}  // namespace sori::soak
