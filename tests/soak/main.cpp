// Plays a game at random for a long time, in rounds: a storm of calls, and then a rest in which the engine is checked.
#include <fmt/core.h>
#include <unistd.h>

#include <cmath>
#include <cstdlib>
#include <thread>

#include "faults.hpp"
#include "flaky_backend.hpp"
#include "rest.hpp"
#include "sabotage.hpp"

namespace sori::soak {
namespace {

constexpr int kPlayers = 4;
constexpr Seconds kLongestStorm{10};
// Offline, the rest of a round is ordinary play.
constexpr Seconds kLongestOfflineRound{300};
// A round that takes this long on the wall has hung, and the alarm ends the program.
constexpr unsigned kHangSeconds = 600;
// Tables that grow to the most that was ever needed account for some.
constexpr std::ptrdiff_t kMostGrowth = 256 << 10;
// The engine remembers the fates of this many voices, in memory that it takes as they end.
constexpr std::uint64_t kFatesKept = 16'384;
constexpr std::ptrdiff_t kFateBytes = 1 << 20;

struct Plan {
  bool live = false;
  Seconds length{0};
  std::uint64_t seed = 1;
  std::string_view sabotage;
};

class Soak {
 public:
  explicit Soak(const Plan& plan)
      // The limits are low so that calls meet them, and so that the tables soon stop growing.
      : plan_(plan),
        game_(files_, {.output = plan.live ? Output::kDevice : Output::kOffline,
                       .max_heard = 16,
                       .max_voices = 96,
                       .max_queued = 1024,
                       .max_scheduled = 512,
                       .seed = plan.seed,
                       .memory_budget = 1 << 20}) {
    Dice seeds(plan.seed);
    for (int i = 0; i < kPlayers; ++i) players_.emplace_back(game_, seeds.bits());
  }

  void run() {
    Metronome metronome(game_);
    Rest rest(game_, players_, metronome);
    const Seconds longest = plan_.live ? kLongestStorm : kLongestOfflineRound;
    const int rounds = std::max(2, static_cast<int>(std::ceil(plan_.length / longest)));
    const Seconds round_length = plan_.length / rounds;
    // A tail may take a minute, which a short run on a device cannot wait for.
    const bool weighs = !plan_.live || rounds > 2;
    std::size_t half_way = 0;
    std::ptrdiff_t allowed = kMostGrowth;
    metronome.start();
    for (int round = 1; round <= rounds && fault_count() == 0; ++round) {
      alarm(kHangSeconds);
      // Offline, the metronome plays from first to last.
      game_.keeps_time = !plan_.live || round % 2 == 1;
      if (!game_.keeps_time) engine().stop(metronome.voice());
      if (game_.keeps_time && plan_.live && round > 1) metronome.start();
      sabotage(plan_.sabotage, game_, metronome.voice());
      begin_level();
      if (round == 1 && rounds > 2) fill_voice_tables();
      if (round_length > kLongestStorm) play_calmly(round_length - kLongestStorm);
      plan_.live ? storm_on_threads(round_length) : storm_in_turns(std::min(round_length, kLongestStorm));
      rest.come();
      if (weighs && round == rounds / 2) {
        half_way = rest.weigh();
        allowed += total(&Tally::voices) < kFatesKept ? kFateBytes : 0;
      }
      if (weighs && round == rounds) check_growth(half_way, rest.weigh(), allowed);
      if (fault_count() > 0) fmt::print("That was in round {} of {}.\n", round, rounds);
    }
    summarise(metronome);
  }

 private:
  Engine& engine() const { return *game_.engine; }

  void begin_level() {
    Ledger& ledger = players_.front().ledger;
    ledger.bank = load_bank(engine(), files_ / "bank.json", {.watch = true}).value();
    ledger.pack = load_bank(engine(), files_ / "pack.zip").value();
  }

  // The tables of voices grow by some 200 KB at each new peak, up to a limit. Reaching that at once keeps a late peak
  // from looking like growth.
  void fill_voice_tables() {
    const auto flood = [&](const char* id, int count, Frame at) {
      {
        const Batch all = engine().batch();
        for (int i = 0; i < count; ++i) engine().play(id, {.volume = 0, .loop = true, .at = at, .position = Vec3{}});
      }
      for (const Frame end = engine().earliest_frame() + 2048; engine().frame() < end;) game_.pass(Seconds(0.01));
    };
    flood("hum", 96, kNow);
    flood("step", 512, engine().earliest_frame() + engine().rate());
    flood("step", 1024, kNow);
    for (const char* id : {"hum", "step"}) engine().stop(engine().find_sound(id));
  }

  // Music, and a few sounds a second.
  void play_calmly(Seconds length) {
    Player& player = players_.front();
    Dice& dice = player.dice;
    player.worked(engine().play_music("theme"));
    for (const Frame end = engine().frame() + engine().to_frames(length); engine().frame() < end;) {
      if (dice.one_in(6)) player.keep(engine().play(dice.any({"step", "shot", "floor"}), {.position = dice.place()}));
      game_.pass(Seconds(dice.between(0.01F, 0.09F)));
      player.poll();
    }
  }

  // With one thread, a seed gives the same calls each time, up to when the watcher sees an edit.
  void storm_in_turns(Seconds length) {
    for (Seconds left = length; left > Seconds(0);) {
      for (Player& player : players_) player.call();
      const Seconds step(players_.front().dice.between(0, 0.008F));
      game_.pass(step);
      left -= step;
    }
  }

  void storm_on_threads(Seconds length) {
    const HostTime end = after(HostTime::clock::now(), length);
    std::vector<std::jthread> threads;
    threads.reserve(kPlayers);
    for (Player& player : players_) {
      threads.emplace_back([&player, end] {
        while (HostTime::clock::now() < end) {
          for (int calls = player.dice.below(16); calls > 0; --calls) player.call();
          // Calls keep pace with the mixer, or on a slow machine they would meet nothing but a full queue.
          const Frame next = player.engine.frame() + player.dice.below(400);
          for (int naps = 0; naps < 100 && player.engine.frame() < next; ++naps) player.game.pass(Seconds(0.001));
        }
      });
    }
  }

  std::uint64_t total(std::uint64_t Tally::*count) const {
    std::uint64_t sum = 0;
    for (const Player& player : players_) sum += player.tally.*count;
    return sum;
  }

  static void check_growth(std::size_t half_way, std::size_t at_end, std::ptrdiff_t allowed) {
    const std::string sizes =
        fmt::format("the heap had {} KB half way, and {} KB at the end", half_way >> 10, at_end >> 10);
    if (static_cast<std::ptrdiff_t>(at_end - half_way) > allowed) return report_fault("growth", sizes);
    fmt::print("At rest, {}.\n", sizes);
  }

  void summarise(const Metronome& metronome) const {
    const Stats stats = engine().stats();
    fmt::print(
        "{} calls ({} refused with an error, {} dropped), {} voices ({} stolen), {} beats, {} reloads, {} streams.\n",
        total(&Tally::calls), total(&Tally::refusals), stats.dropped_commands, total(&Tally::voices),
        stats.stolen_voices, total(&Tally::beats), total(&Tally::reloads),
        game_.backend ? game_.backend->streams_opened() : 0);
    fmt::print("{:.0f} s were mixed, {}% with sound. The clocks were at most {:.1f} us out.\n",
               static_cast<double>(engine().frame()) / engine().rate(),
               100 * game_.ear.sounding() / std::max<std::uint64_t>(game_.ear.heard(), 1),
               metronome.worst().count() * 1e6);
  }

  Plan plan_;
  GameFiles files_;
  Game game_;
  std::vector<Player> players_;
};

}  // namespace
}  // namespace sori::soak

int main(int argc, char** argv) {
  using namespace sori::soak;
  const std::vector<std::string_view> words(argv, argv + argc);
  const Plan plan{argc > 1 && words[1] == "live", sori::Seconds(argc > 2 ? std::strtod(argv[2], nullptr) : 0),
                  argc > 3 ? std::strtoull(argv[3], nullptr, 10) : 1, argc > 4 ? words[4] : ""};
  if (!(plan.length.count() > 0) || (!plan.live && words[1] != "offline") ||
      kSabotages.find(plan.sabotage) == std::string_view::npos) {
    fmt::print(stderr, "usage: soak live|offline SECONDS [SEED [SABOTAGE]]\nA sabotage is one of: {}\n", kSabotages);
    return 2;
  }
  // libzip calls mktime. With no TZ, glibc then frees and allocates under a lock that ThreadSanitizer cannot see.
  setenv("TZ", "UTC0", 1);
  fmt::print("Soaking {} for {} s with seed {}.\n", words[1], plan.length.count(), plan.seed);
  Soak(plan).run();
  fmt::print("{} faults.\n", fault_count());
  return fault_count() == 0 ? 0 : 1;
}
