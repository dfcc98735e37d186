// Calls about music, mix states and the song clock.
#include "player.hpp"
#include "sori/song_clock.hpp"

namespace sori::soak {
namespace {

MusicSource music_source(Player& p) {
  if (p.dice.one_in(3)) return p.sound();
  return p.dice.one_in(8) ? p.path() : p.dice.any({"theme", "stems", "car", "radio", "list", "packed", ""});
}

MusicTime music_time(Player& p) { return {static_cast<MusicPoint>(p.dice.below(5)), p.when()}; }

std::optional<Seconds> music_fade(Player& p) { return p.dice.one_in(3) ? std::nullopt : std::optional(p.fade()); }

TempoMap tempo_map(Player& p) {
  const auto map = TempoMap::make({p.dice.real(200, 900),
                                   1 + p.dice.below(4),
                                   p.time(-0.1F, 0.1F),
                                   {{p.dice.real(0, 8), p.dice.real(200, 900)}, {4, {}, p.dice.whole(7)}}});
  return p.worked(map) ? *map : TempoMap();
}

MusicOptions music_options(Player& p) {
  MusicOptions options{.at = music_time(p), .fade = music_fade(p), .equal_power = p.dice.one_in(2)};
  if (p.dice.one_in(3)) options.loop = p.dice.one_in(2);
  if (p.dice.one_in(5)) options.bridge = music_source(p);
  if (p.dice.one_in(3)) options.tempo = std::make_shared<TempoMap>(tempo_map(p));
  if (p.dice.one_in(3)) options.play = p.play_options();
  return options;
}

const char* snapshot_name(Player& p) { return p.dice.any({"menu", "under water", "none"}); }

void set_snapshot(Player& p) {
  Snapshot snapshot{{{p.bus(), p.dice.real(0, 1.5F)}, {p.game.music, p.dice.real(0, 1)}}, p.fade()};
  if (p.dice.one_in(2)) snapshot.sends = {{p.bus(), p.any_bus(), p.dice.real(0, 1)}};
  if (p.dice.one_in(2)) {
    snapshot.effects = {{p.bus(), p.dice.any({"mine", "reverb"}), p.dice.any({"mix", "bypass"}), p.dice.real(0, 1)}};
  }
  p.worked(p.engine.set_snapshot("under water", snapshot));
}

void set_scene(Player& p) {
  Scene scene{.snapshot = p.dice.one_in(2) ? snapshot_name(p) : "",
              .preload = {p.id(), "tag:a"},
              .on = music_time(p).point,
              .fade = music_fade(p)};
  if (p.dice.one_in(2)) scene.music = music_source(p);
  p.worked(p.engine.set_scene("cave", scene));
}

void share_music(Player& p) {
  for (const MusicVoice& piece : p.engine.music()) p.game.voices.put(p.dice, piece.voice);
}

void read_song_clock(Player& p) {
  const SongClock& clock = p.engine.song_clock();
  const HostTime moment = HostTime::clock::now() + std::chrono::milliseconds(p.dice.below(2000) - 1500);
  for (const double value : {clock.time().count(), clock.beat(), clock.bar(), clock.time_at(moment).count(),
                             clock.beat_at(moment), clock.tempo().bpm_at(0)}) {
    Player::expect_finite(value, "the song clock");
  }
  clock.voice();
  clock.frame_of(Seconds(p.dice.real(-1, 2)));
  clock.frame_of_beat(p.dice.real(-1, 20));
  clock.next_beat(p.dice.real(0.25F, 2));
  clock.next_bar();
}

}  // namespace

std::vector<Call> music_calls() {
  return {
      {50, [](Player& p) { p.worked(p.engine.play_music(music_source(p), music_options(p))); }},
      {20, [](Player& p) { p.worked(p.engine.push_music(music_source(p), music_options(p))); }},
      {20, [](Player& p) { p.worked(p.engine.pop_music(music_time(p), music_fade(p))); }},
      {6, [](Player& p) { p.worked(p.engine.stop_music(music_time(p), music_fade(p))); }},
      {20, [](Player& p) { p.worked(p.engine.play_stinger(music_source(p), music_time(p), p.play_options())); }},
      {15,
       [](Player& p) {
         p.worked(p.engine.set_playlist("list", {{p.sound(), p.id(), p.sound()}, p.dice.one_in(2), p.dice.one_in(2)}));
       }},
      {30, share_music},
      {20,
       [](Player& p) {
         p.worked(p.engine.set_duck(p.bus(), {p.any_bus(), p.dice.real(0, 1), p.fade(), p.fade()}));
       }},
      {10, set_snapshot},
      {15, [](Player& p) { p.worked(p.engine.start_snapshot(snapshot_name(p), music_fade(p), p.when())); }},
      {40, [](Player& p) { p.worked(p.engine.stop_snapshot(snapshot_name(p), music_fade(p), p.when())); }},
      {10, set_scene},
      {15,
       [](Player& p) {
         p.worked(p.engine.enter_scene(p.dice.any({"town", "cave", "none"}), music_time(p), music_fade(p)));
       }},
      {20, [](Player& p) { p.engine.song_clock().follow(p.voice(), tempo_map(p), p.when()); }},
      {200, read_song_clock},
  };
}

}  // namespace sori::soak
