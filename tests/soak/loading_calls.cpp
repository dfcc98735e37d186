// Calls that load, unload and group sounds, and edits to their files.
#include "player.hpp"

namespace sori::soak {
namespace {

LoadOptions load_options(Player& p) {
  return {p.dice.any({"", "", "", "one", "two", "three"}), static_cast<Hold>(p.dice.below(4)), p.settings()};
}

void load_samples(Player& p) {
  const PcmFormat format{p.dice.any({1'000, 22'050, 48'000, 48'000, p.game.wild ? 768'000 : 96'000, 0}),
                         1 + p.dice.whole(8) % 99};
  const std::size_t count = p.dice.any({0, 1, 7, 900, 900, 900}) * std::max(format.channels, 1);
  if (p.dice.one_in(2)) {
    p.keep(p.engine.load_pcm(std::vector<float>(count, p.dice.real(-0.3F, 0.3F)), format, load_options(p)));
  } else {
    p.keep(p.engine.load_pcm(std::vector<std::int16_t>(count, 5000), format, load_options(p)));
  }
}

void load_bytes(Player& p) {
  const std::span bytes(p.game.files.bytes());
  p.keep(p.engine.load(p.dice.one_in(3) ? bytes.first(p.dice.below(bytes.size())) : bytes, load_options(p)));
}

void swap_bank(Player& p, std::optional<Bank>& held, const char* name) {
  if (held) unload_bank(p.engine, *held);
  held.reset();
  const auto bank =
      load_bank(p.engine, p.game.files / name, {.read_audio = p.dice.one_in(4), .watch = p.dice.one_in(2)});
  if (p.worked(bank)) held = *bank;
}

void ask_about_sound(Player& p) {
  const Sound sound = p.sound();
  p.engine.load_state(sound);
  p.engine.info(sound);
  p.engine.settings(sound);
  p.engine.sounds(p.tag());
  Player::expect_finite(p.engine.progress(p.tag()).fraction(), "progress");
}

// The next to take its place unloads it, which is one load more than the game has made.
void share_bank_sound(Player& p) { p.keep(p.engine.find_sound(p.id())); }

}  // namespace

std::vector<Call> loading_calls() {
  return {
      {60, [](Player& p) { p.keep(p.engine.load(p.path(), load_options(p))); }},
      {50, [](Player& p) { p.keep(p.engine.load_async(p.path(), load_options(p))); }},
      {40, [](Player& p) { p.keep(p.engine.declare(p.dice.one_in(20) ? "" : p.path(), load_options(p))); }},
      {30, load_samples},
      {6, load_bytes},
      {10, share_bank_sound},
      {40, [](Player& p) { p.engine.unload(p.sound()); }},
      {3, [](Player& p) { p.engine.unload(p.tag()); }},
      {30, [](Player& p) { p.engine.preload(p.sound()); }},
      {10, [](Player& p) { p.engine.preload(p.tag()); }},
      {20, [](Player& p) { p.worked(p.engine.prepare(p.sound(), Seconds(p.dice.real(-0.1F, 1.3F)))); }},
      {40, [](Player& p) { p.engine.configure(p.sound(), p.settings()); }},
      {100, ask_about_sound},
      {80, [](Player& p) { p.engine.add_to_tag(p.tag(), p.sound()); }},
      {40, [](Player& p) { p.engine.remove_from_tag(p.tag(), p.sound()); }},
      {6, [](Player& p) { p.engine.clear(p.tag()); }},
      {12, [](Player& p) { swap_bank(p, p.ledger.bank, "bank.json"); }},
      {6, [](Player& p) { swap_bank(p, p.ledger.pack, "pack.zip"); }},
      {6, [](Player& p) { p.game.files.edit_bank(p.dice); }},
      {6, [](Player& p) { p.game.files.edit_audio(p.dice); }},
      {1, [](Player& p) { p.game.files.edit_pack(p.dice); }},
  };
}

}  // namespace sori::soak
