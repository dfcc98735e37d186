#pragma once

#include "bank/reader.hpp"

namespace sori {

/// Reads what a sound plays and when it may: its file or its tree of files, ranges, curves, limit, cooldown and merge.
/// The entry's play keys must have been read.
void read_design(JsonValue sound, JsonFields& fields, SoundEntry& entry, BankTable& table, BankReader& bank,
                 SourceFiles& files);

/// Only the ranges, for a sound of the list shape.
void read_listed_design(JsonValue sound, SoundEntry& entry);

/// "max_instances" and "steal", of a sound or a bus.
std::optional<InstanceLimit> read_limit(JsonFields& fields);

}  // namespace sori
