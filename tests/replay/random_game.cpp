#include "random_game.hpp"

#include <gtest/gtest.h>

#include <array>
#include <string>

#include "sori/bank.hpp"
#include "sori/builtin_effects.hpp"
#include "sori/tempo_map.hpp"

namespace sori::test {

void RandomGame::furnish(const TimelineFiles& files) {
  files.write_audio("short.wav", noise(3000, 1, 0.3F), 1, 22'050);
  files.write_audio("long.flac", noise(2 * 3 * 44'100, 2, 0.2F), 2, 44'100);
  files.write_audio("song.ogg", sine(330, 3), 1);
  files.write_audio("room.wav", noise(700, 3, 0.03F), 1);
  files.write("bank.json", R"({"buses": {"ui": {"max_instances": 3}}, "sounds": {
    "step": {"files": ["short.wav", "tone.wav"], "pitch": [0.9, 1.1], "max_instances": 2, "cooldown": 0.004},
    "shot": {"file": "short.wav", "merge": 0.02},
    "car": {"layers": [{"file": "short.wav", "loop": true}, {"file": "tone.wav", "delay": 0.01, "pan": 0.3},
                       {"file": "ramp.wav", "curves": {"wet": {"sends": {"ui": [[0, 0.1], [0.4, 1], [1, 0]]}}}}],
            "curves": {"wet": {"blend": [-0.5, 0.5, 1.5]},
                       "rpm": {"volume": [[0, 0.2], [1, 1]], "pitch": [[0, 1], [1, 2]], "low_pass": [[0, 900], [1, 9000]]}}}
  }})");
}

RandomGame::RandomGame(Engine& engine, const TimelineFiles& files, std::uint32_t seed)
    : engine_(engine), files_(files), random_(seed) {
  sounds_ = {engine.load(files / "tone.wav").value(), engine.load(files / "short.wav").value(),
             engine.load(files / "long.flac", {.hold = Hold::kStreamed}).value(),
             engine.load(files / "song.ogg", {.hold = Hold::kCompressed}).value(), engine.declare(files / "ramp.wav")};
  buses_ = {engine.bus("music"), engine.bus("sfx"), engine.add_bus("cave").value()};
  tags_ = {engine.tag("a"), engine.tag("b \"quoted\"")};
  load_bank(engine, files / "bank.json").value();
  EXPECT_TRUE(engine.set_playlist("list", {{sounds_[1], sounds_[1], sounds_[0]}, true}));
  effects_.push_back(engine.add_effect(buses_[1], {.type = "low_pass"}).value());
  EXPECT_TRUE(engine.set_snapshot("quiet", {.levels = {{buses_[0], 0.3F}, {buses_[1], 0.6F}},
                                            .sends = {{buses_[1], buses_[2], 0.4F}},
                                            .effects = {{buses_[1], "low_pass", "frequency", 700}}}));
  engine.play(files / "level.wav", {.volume = 0.1F, .bus = engine.bus("ui")});
}

Target RandomGame::target() {
  switch (below(10)) {
    case 0:
      return any(sounds_);
    case 1:
      return any(buses_);
    case 2:
      return any(tags_);
    case 3:
      return any(emitters_);
    default:
      return any(voices_);
  }
}

Movable RandomGame::movable() {
  if (one_in(4)) return engine_.listener(below(2));
  return one_in(3) ? Movable(any(emitters_)) : Movable(any(voices_));
}

void RandomGame::call() {
  const int kind = below(52);
  if (kind < 10) return play();
  if (kind < 22) return change();
  if (kind < 31) return move();
  if (kind < 35) return arrange();
  if (kind < 37) return use_effects();
  if (kind < 44) return use_design();
  if (kind < 48) return use_music();
  if (kind < 50) return static_cast<void>(engine_.cancel(any(tickets_)));
  const Batch batch = engine_.batch(when());
  tickets_.push_back(batch.ticket());
  for (int i = below(5); i > 0; --i) call();
}

void RandomGame::play() {
  PlayOptions options{.volume = between(0, 1),
                      .pitch = one_in(2) ? 1 : between(0.5F, 2),
                      .pan = between(-1, 1),
                      .fade = fade(),
                      .bus = any(buses_),
                      .priority = below(3),
                      .at = when()};
  if (one_in(3)) options.loop_count = below(3);
  if (one_in(5)) options.loop_region = LoopRegion{below(500), 600 + below(2000)};
  if (one_in(3)) options.from = Seconds(between(-0.02F, 1));
  if (one_in(3)) options.position = place();
  if (one_in(4)) options.emitter = any(emitters_);
  if (one_in(6)) options.velocity = place();
  if (one_in(6)) options.low_pass = between(200, 9000);
  if (one_in(8)) options.occlusion = between(0, 1);
  if (one_in(5)) options.sends = {{any(buses_), between(0, 1)}};
  options.relative = one_in(8);
  if (one_in(4)) {
    options.spatial = Spatial{.blend = between(0.5F, 1),
                              .rolloff = static_cast<Rolloff>(below(4)),
                              .max_distance = between(5, 30),
                              .curve = {{0, 1}, {between(1, 9), 0.1F}},
                              .cone_inner = 90,
                              .cone_outer = 200,
                              .spread = between(0, 1)};
  }
  if (one_in(12)) return static_cast<void>(engine_.play(any(tags_), options));
  const char* const id = std::array{"step", "shot", "car"}[below(3)];
  voices_.push_back(one_in(3) ? engine_.play(id, options) : engine_.play(any(sounds_), options));
}

void RandomGame::change() {
  const Target to = target();
  const Ticket ticket = [&, over = fade(), at = when()] {
    switch (below(16)) {
      case 0:
        return engine_.stop(to, over, at);
      case 1:
        return engine_.pause(to, over, at);
      case 2:
      case 3:
        return engine_.resume(to, over, at);
      case 4:
        return engine_.seek(to, Seconds(between(0, 2.5F)), over, at);
      case 5:
        return engine_.mute(to, over, at);
      case 6:
        return engine_.unmute(to, over, at);
      case 7:
        return engine_.set_volume(to, between(0, 2), over, at);
      case 8:
        return engine_.multiply_volume(to, between(0.5F, 2), over, at);
      case 9:
        return engine_.set_pitch(to, between(0.5F, 2), over, at);
      case 10:
        return engine_.set_pan(to, between(-2, 2), over, at);
      case 11:
        return engine_.set_high_pass(to, between(0, 900), over, at);
      case 12:
        return engine_.set_occlusion(to, between(0, 1), over, at);
      case 13:
        return engine_.finish_loop(to, at);
      case 14:
        return engine_.report(any(voices_), at);
      default:
        return engine_.set_send(to, any(buses_), between(0, 1), over, at).value_or(Ticket{});
    }
  }();
  if (ticket) tickets_.push_back(ticket);
}

void RandomGame::move() {
  switch (below(8)) {
    case 0:
      return static_cast<void>(engine_.set_position(movable(), place(), fade(), when()));
    case 1:
      return static_cast<void>(engine_.teleport(movable(), place(), when()));
    case 2:
      return static_cast<void>(engine_.set_velocity(movable(), place(), when()));
    case 3:
      return static_cast<void>(engine_.set_direction(movable(), place(), place(), when()));
    default:
      return engine_.set_position(movable(), place());
  }
}

void RandomGame::arrange() {
  switch (below(16)) {
    case 0:
    case 1:
      return emitters_.push_back(engine_.add_emitter(place()));
    case 2:
      return engine_.remove(any(emitters_));
    case 3:
    case 4:
      return engine_.add_to_tag(any(tags_), any(sounds_));
    case 5:
      return engine_.remove_from_tag(any(tags_), any(sounds_));
    case 6:
      return engine_.unload(any(sounds_));
    case 7:
      return sounds_.push_back(engine_.load_async(files_ / "level.wav", {.id = std::to_string(below(999))}));
    case 8:
      return sounds_.push_back(engine_.declare(files_ / (one_in(3) ? "absent.wav" : "short.wav")));
    case 9:
      return buses_.push_back(engine_.add_bus(std::to_string(below(999)), any(buses_)).value_or(Bus{}));
    case 10:
      return zones_.push_back(engine_.add_zone({{any(buses_), 0.5F}, place(), {}, 6}).value_or(Zone{}));
    case 11:
      return engine_.remove(any(zones_));
    case 12:
      return engine_.set_hrtf(one_in(2));
    case 13:
      return engine_.set_listener_count(1 + below(2));
    case 14:
      return engine_.set_speakers(static_cast<Speakers>(2 * below(4)));
    default:
      return engine_.set_space({.left_handed = one_in(2), .air_absorption = between(0, 5)});
  }
}

void RandomGame::use_design() {
  const char* const name = one_in(3) ? "wet" : "rpm";
  if (one_in(3)) return engine_.set_parameter(name, between(0, 1), fade(), when());
  if (one_in(3)) return engine_.set_parameter(any(voices_), name, between(0, 1), fade(), when());
  for (int i = below(4); i > 0; --i) voices_.push_back(engine_.play("shot", {.position = place()}));
}

void RandomGame::use_music() {
  const MusicTime at(static_cast<MusicPoint>(below(5)), when());
  const Tempo tempo{between(600, 2000), 3, Seconds(between(0, 0.01F)), {{2, 900.5}, {4, {}, 2}}};
  MusicOptions options{
      .at = at, .equal_power = one_in(2), .tempo = std::make_shared<TempoMap>(TempoMap::make(tempo).value())};
  if (one_in(2)) options.fade = fade();
  if (one_in(5)) options.bridge = sounds_[1];
  const MusicSource music = one_in(4) ? MusicSource(one_in(2) ? "list" : "car") : any(sounds_);
  // A refusal, such as of a sound that has been unloaded, is part of the game.
  [[maybe_unused]] const Result<> outcome = [&] {
    switch (below(10)) {
      case 0:
        return engine_.push_music(music, options);
      case 1:
        return engine_.pop_music(at, options.fade);
      case 2:
        return engine_.stop_music(at, options.fade);
      case 3:
        return engine_.play_stinger(any(sounds_), at);
      case 4:
        return engine_.set_duck(buses_[0], {any(buses_), between(0, 1), fade(), fade()});
      case 5:
        return engine_.start_snapshot("quiet", fade(), when());
      case 6:
        return engine_.stop_snapshot("quiet", fade(), when());
      default:
        return engine_.play_music(music, options);
    }
  }();
}

void RandomGame::use_effects() {
  const int kind = below(8);
  if (kind == 0) engine_.bypass(any(effects_), fade(), when());
  if (kind == 1) engine_.engage(any(effects_), fade(), when());
  if (kind == 2) engine_.remove_effect(any(effects_), fade(), when());
  if (kind == 3) engine_.set_effect(any(effects_), "mix", between(0, 1), fade(), when());
  if (kind < 4) return;
  const EffectType& type = effect_types()[below(static_cast<int>(effect_types().size()))];
  const Parameter& parameter = type.parameters.front();
  const BuiltinEffect effect{.type = std::string(type.name),
                             .values = {{std::string(parameter.name), between(parameter.min, parameter.max)}},
                             .file = type.needs_file ? files_ / "room.wav" : ""};
  EffectOptions options{.side_chain = type.takes_side_chain ? any(buses_) : Bus{}, .at = when()};
  if (one_in(2)) options.position = 0;
  effects_.push_back(engine_.add_effect(any(buses_), effect, options).value_or(EffectId{}));
}

}  // namespace sori::test
