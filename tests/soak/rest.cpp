#include "rest.hpp"

#include <fmt/core.h>
#include <malloc.h>

#include <algorithm>
#include <latch>
#include <thread>

#include "faults.hpp"
#include "flaky_backend.hpp"
#include "sori/devices.hpp"
#include "sori/song_clock.hpp"

// The sanitizers have a heap of their own.
extern "C" [[gnu::weak]] std::size_t __sanitizer_get_current_allocated_bytes();

namespace sori::soak {
namespace {

// In engine time, so that a slow machine is no fault.
constexpr Seconds kPatience{30};
// The engine cuts a tail short after a minute, and one may set off the next.
constexpr Seconds kTailPatience{300};

}  // namespace

Rest::Rest(Game& game, std::span<Player> players, Metronome& metronome)
    : game_(game),
      engine_(*game.engine),
      players_(players),
      metronome_(metronome),
      buses_(game.buses),
      probe_bus_(engine_.add_bus("probe").value()),
      probe_(engine_.load_pcm(make_samples(4800, 1), {}).value()),
      own_bytes_(engine_.stats().clip_bytes) {
  buses_.insert(buses_.end(), {game.master, game.music});
}

template <class Done>
bool Rest::wait(Seconds patience, Done done) {
  for (const Frame end = engine_.frame() + engine_.to_frames(patience); engine_.frame() < end;) {
    game_.pass(Seconds(0.02));
    if (auto report = players_.front().poll()) report_ = std::move(*report);
    if (done()) return true;
  }
  return false;
}

// Waits until the player has heard all that was asked for so far, and `ahead` more.
void Rest::catch_up(Seconds ahead) {
  const Frame until = engine_.earliest_frame() + engine_.to_frames(ahead);
  wait(kPatience, [&] { return engine_.frame() > until; });
  report_ = {};
  // A full queue drops a report, so it is asked for until one comes.
  if (!wait(kPatience, [&] {
        if (report_.frame > until) return true;
        engine_.report(metronome_.voice());
        return false;
      })) {
    report_fault("drift", "what has been mixed is never heard");
  }
}

// Lifts all that could keep a voice for ever. It stops nothing but the music, since that would hide a stuck voice.
void Rest::let_go() {
  static_cast<void>(engine_.stop_music({}, kDeclick));
  for (Player& player : players_) {
    if (player.ledger.queue) player.ledger.queue->close();
    for (const Target target : player.ledger.paused) engine_.resume(target);
    for (const Voice voice : player.ledger.started) engine_.finish_loop(voice);
  }
  for (const MusicVoice& piece : engine_.music()) engine_.finish_loop(piece.voice);
  engine_.set_pitch(game_.master, 1);
}

void Rest::check_voices() {
  const int own = engine_.state(metronome_.voice()) != VoiceState::kStopped ? 1 : 0;
  if (!wait(kPatience, [&] { return engine_.stats().voices <= own; })) {
    report_fault("stuck voice", fmt::format("{} have not ended", engine_.stats().voices - own));
  }
  catch_up({});
  std::vector<Voice> finished;
  for (const Player& player : players_) std::ranges::copy(player.ledger.finished, std::back_inserter(finished));
  std::ranges::sort(finished);
  if (std::ranges::adjacent_find(finished) != finished.end()) report_fault("stuck voice", "one has finished twice");
  const std::uint64_t dropped = engine_.stats().dropped_notifications;
  const bool told_of_all = std::exchange(dropped_notifications_, dropped) == dropped;
  for (const Player& player : players_) {
    for (const Voice voice : player.ledger.started) {
      const VoiceState state = engine_.state(voice);
      if (state == VoiceState::kStopped && (!told_of_all || std::ranges::binary_search(finished, voice))) continue;
      report_fault("stuck voice",
                   fmt::format("voice {} is {} ({}) at {:.3f} s, and was never said to finish", voice.index,
                               to_string(state), to_string(engine_.fate(voice)), engine_.position(voice).count()));
    }
  }
}

void Rest::check_clocks() {
  SongClock& clock = engine_.song_clock();
  clock.follow(metronome_.voice());
  catch_up({});
  metronome_.check(report_);
  metronome_.check_song_clock();
}

void Rest::give_back() {
  const auto unload_whole = [&](Sound sound) {
    while (engine_.load_state(sound) != LoadState::kUnloaded) engine_.unload(sound);
  };
  for (Player& player : players_) {
    const Ledger ledger = std::exchange(player.ledger, {});
    if (ledger.bank) unload_bank(engine_, *ledger.bank);
    if (ledger.pack) unload_bank(engine_, *ledger.pack);
    std::ranges::for_each(ledger.sounds, unload_whole);
    for (const Emitter emitter : ledger.emitters) engine_.remove(emitter);
    for (const Zone zone : ledger.zones) engine_.remove(zone);
  }
  // What was played by its path stays loaded until it is asked for and unloaded.
  for (const std::string& path : game_.files.audio()) unload_whole(engine_.declare(path));
  for (const Bus bus : buses_) {
    for (const EffectId effect : engine_.effects(bus)) drop_effect(engine_, effect);
    for (const Bus to : buses_) static_cast<void>(engine_.set_send(bus, to, 0));
    engine_.set_volume(bus, 1);
    engine_.unmute(bus);
  }
  Stats stats;
  if (!wait(kPatience, [&] {
        stats = engine_.stats();
        return stats.clip_bytes == own_bytes_ && stats.stream_bytes == 0;
      })) {
    report_fault("leak", fmt::format("with nothing loaded, clips have {} bytes and streams {}",
                                     stats.clip_bytes - own_bytes_, stats.stream_bytes));
  }
}

void Rest::check_sound() {
  const Voice probe = engine_.play(probe_, {.loop = true, .bus = probe_bus_});
  game_.ear.take_peak();
  if (!wait(kPatience, [&] { return game_.ear.take_peak() > 0.05F; }))
    report_fault("silence", "a new voice is not heard");
  engine_.stop(probe);
}

void Rest::come() {
  if (game_.backend) game_.backend->mend();
  engine_.resume();
  engine_.set_focused(true);
  engine_.devices().set_calibration({});
  catch_up(kFurthestCall);
  let_go();
  check_voices();
  if (game_.keeps_time) check_clocks();
  give_back();
  check_sound();
  game_.files.mend();
}

// An output at another rate than the engine's has a converter, of up to half a megabyte.
void Rest::use_plain_output() {
  const DeviceInfo plain = game_.backend->simplify();
  if (!wait(kPatience, [&] { return engine_.devices().active() == plain; })) {
    report_fault("silence", "the engine does not take the only output");
  }
}

// The engine keeps the room of the batch that closed last, up to 360 KB, and gives it to the next that opens. So this
// opens two, and closes the second one last.
void Rest::use_empty_batch() {
  std::latch opened(1);
  std::latch closed(1);
  std::jthread other;
  {
    const Batch first = engine_.batch();
    other = std::jthread([&] {
      const Batch second = engine_.batch();
      opened.count_down();
      closed.wait();
    });
    opened.wait();
  }
  closed.count_down();
}

std::size_t Rest::weigh() {
  if (game_.backend) use_plain_output();
  const Frame margin = engine_.to_frames(Seconds(0.2));
  if (!wait(kTailPatience, [&] { return engine_.effect_activity().ran_until + margin < engine_.frame(); })) {
    report_fault("leak", "an effect that was removed still runs");
  }
  use_empty_batch();
  catch_up(Seconds(0.1));
  if (game_.lent.use_count() > 1) report_fault("leak", "a generator or an effect has not been freed");
  if (__sanitizer_get_current_allocated_bytes != nullptr) return __sanitizer_get_current_allocated_bytes();
  const struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

}  // namespace sori::soak
