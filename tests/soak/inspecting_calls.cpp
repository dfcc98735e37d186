// Calls that list what the engine has.
#include "player.hpp"

namespace sori::soak {
namespace {

void list_design(Player& p) {
  const Inspector inspector(p.engine);
  for (const BusStatus& bus : inspector.buses()) Player::expect_finite(bus.snapshot_volume, "Inspector::buses");
  for (const Sound sound : inspector.sounds()) inspector.status(sound);
  inspector.status(p.sound());
  inspector.tags();
  inspector.parameters();
  inspector.switches();
  inspector.snapshots();
  inspector.scenes();
  inspector.playlists();
}

void list_voices(Player& p) {
  if (!p.ledger.inspector) p.ledger.inspector.emplace(p.engine);
  for (const VoiceStatus& voice : p.ledger.inspector->voices()) {
    Player::expect_finite(voice.gain + voice.position.count(), "Inspector::voices");
  }
  for (const PastPlay& play : p.ledger.inspector->past_plays(p.last_past_play)) p.last_past_play = play.number;
  if (p.dice.one_in(4)) p.ledger.inspector.reset();
}

}  // namespace

std::vector<Call> inspecting_calls() { return {{5, list_design}, {10, list_voices}}; }

}  // namespace sori::soak
