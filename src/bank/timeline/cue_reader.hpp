#pragma once

#include "bank/reader.hpp"
#include "bank/timeline/table.hpp"

namespace sori {

/// Reads a timeline's "cues", once its banks and its world are in the table.
void read_cues(JsonValue list, TimelineTable& table, BankReader& bank, SourceFiles& files);

}  // namespace sori
