#pragma once

#include <memory>
#include <string>
#include <vector>

#include "support/workload.hpp"

namespace sori::bench {

/// Prints the head of a table of races, and the versions that take part.
void print_race_heading();

/// Times Sori, with the widest instruction set and with AVX2, in turns with each peer, and prints a row in nanoseconds
/// per voice per frame. `target` is the ratio to reach, or 0 for none.
void race(const std::string& name, int voices, Player& sori, const std::vector<std::unique_ptr<Player>>& peers,
          double target);

/// The same against every OpenAL playing the scene.
void race(const std::string& name, const Workload& scene, Player& sori, double target = 0);

}  // namespace sori::bench
