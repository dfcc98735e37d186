// Calls about the 3D world.
#include "player.hpp"

namespace sori::soak {
namespace {

Movable movable(Player& p) {
  if (p.dice.one_in(5)) return p.engine.listener(p.dice.whole(3));
  return p.dice.one_in(3) ? Movable(p.game.emitters.pick(p.dice)) : Movable(p.voice());
}

void move_several(Player& p) {
  const std::array places{p.dice.place(), p.dice.place()};
  p.engine.set_positions(std::array{p.voice(), p.voice()}, std::span(places).first(p.dice.one_in(20) ? 1 : 2));
  p.engine.set_positions(std::array{p.game.emitters.pick(p.dice), p.game.emitters.pick(p.dice)}, places);
}

void add_emitter(Player& p) {
  const Emitter emitter = p.ledger.emitters.emplace_back(p.engine.add_emitter(p.dice.place()));
  p.engine.remove(p.game.emitters.put(p.dice, emitter));
}

void add_zone(Player& p) {
  const auto zone = p.engine.add_zone({.send = {p.any_bus(), p.dice.real(0, 1)},
                                       .position = p.dice.place(),
                                       .size = {p.dice.real(0, 9), p.dice.real(0, 9), p.dice.real(0, 9)},
                                       .radius = p.dice.real(0, 4),
                                       .edge = p.dice.real(0.1F, 4)});
  if (p.worked(zone)) p.engine.remove(p.game.zones.put(p.dice, p.ledger.zones.emplace_back(*zone)));
}

void change_space(Player& p) {
  const Space space{p.dice.real(0.5F, 2), p.dice.one_in(2),  p.dice.real(30, 400),
                    p.dice.real(0, 2),    p.dice.real(0, 9), p.dice.one_in(4) ? p.dice.real(0, 20) : 0};
  p.engine.set_space(p.dice.one_in(4) ? p.engine.space() : space);
}

void change_speakers(Player& p) {
  p.engine.set_speakers(p.dice.one_in(4) ? p.engine.speakers() : static_cast<Speakers>(p.dice.below(10)));
}

}  // namespace

std::vector<Call> space_calls() {
  return {
      {900, [](Player& p) { p.engine.set_position(movable(p), p.dice.place()); }},
      {100, move_several},
      {120, [](Player& p) { p.keep(p.engine.set_position(movable(p), p.dice.place(), p.fade(), p.when())); }},
      {60, [](Player& p) { p.keep(p.engine.teleport(movable(p), p.dice.place(), p.when())); }},
      {60, [](Player& p) { p.keep(p.engine.set_velocity(movable(p), p.dice.place(), p.when())); }},
      {100, [](Player& p) { p.keep(p.engine.set_direction(movable(p), p.dice.place(), p.dice.place(), p.when())); }},
      {40, add_emitter},
      {10, [](Player& p) { p.engine.remove(p.game.emitters.pick(p.dice)); }},
      {15, add_zone},
      {10, [](Player& p) { p.engine.remove(p.game.zones.pick(p.dice)); }},
      {10, [](Player& p) { p.engine.set_listener_count(p.dice.whole(4)); }},
      {15, change_space},
      {10, change_speakers},
      {10, [](Player& p) { p.engine.set_hrtf(!p.engine.hrtf() && p.dice.one_in(2)); }},
      {3, [](Player& p) { p.worked(p.engine.load_hrtf(p.dice.one_in(4) ? p.path() : "")); }},
  };
}

}  // namespace sori::soak
