#pragma once

#include "bank/reader.hpp"

namespace sori {

/// Reads a node's "curves". Its children must be in the design already, since a blend gives each of them a curve.
void read_curves(JsonValue curves, DesignNode& node, Design& design, BankTable& table, BankReader& bank);

}  // namespace sori
