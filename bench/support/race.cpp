#include "support/race.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "support/openal.hpp"
#include "support/timing.hpp"

namespace sori::bench {

void print_race_heading() {
  std::string versions;
  for (const OpenAl& library : OpenAl::all()) versions += (versions.empty() ? "" : " and ") + library.version();
  fmt::print("Nanoseconds of CPU time per voice per frame. The peer is the faster of OpenAL Soft {}.\n\n", versions);
  fmt::print(
      "| Scene | Voices | Peer | Sori, {} | Ratio | Sori, {} | Ratio | Target | Level per √voice, Sori / peer |\n",
      limit_to_avx2(false), limit_to_avx2(true));
  fmt::print("|---|--:|--:|--:|--:|--:|--:|--:|--:|\n");
}

void race(const std::string& name, int voices, Player& sori, const std::vector<std::unique_ptr<Player>>& peers,
          double target) {
  const int pulls = std::clamp(12'288 / voices, 4, 192);
  // The first pulls of each turn bring the player's state back into the cache, where a game would have it.
  const auto turn = [pulls](Player& player) {
    player.time(2);
    return player.time(pulls);
  };
  std::vector<std::function<double()>> turns;
  for (const bool avx2 : {false, true}) {
    turns.emplace_back([&, avx2] {
      limit_to_avx2(avx2);
      return turn(sori);
    });
  }
  for (const auto& peer : peers) turns.emplace_back([&] { return turn(*peer); });
  const std::vector<double> best = best_of(15, turns);
  limit_to_avx2(false);

  const double peer = *std::min_element(best.begin() + 2, best.end());
  const auto level = [voices](Player& player) { return 20 * std::log10(player.level() / std::sqrt(voices)); };
  fmt::print("| {} | {} | {:.2f} | {:.3f} | **{:.1f}x** | {:.3f} | {:.1f}x | {} | {:.0f} / {:.0f} dB |\n", name, voices,
             peer / voices, best[0] / voices, peer / best[0], best[1] / voices, peer / best[1],
             target > 0 ? fmt::format("{}x", target) : "", level(sori), level(*peers.back()));
  std::fflush(stdout);
}

void race(const std::string& name, const Workload& scene, Player& sori, double target) {
  std::vector<std::unique_ptr<Player>> peers;
  for (const OpenAl& library : OpenAl::all()) peers.push_back(std::make_unique<OpenAlPlayer>(library, scene));
  race(name, scene.voices, sori, peers, target);
}

}  // namespace sori::bench
