#pragma once

#include "bank/timeline/table.hpp"

namespace sori {

/// Whether what a "set" cue names is a parameter or a switch.
bool names_parameter(JsonValue subject);

/// Reads the rest of such a cue. Returns its "voice", if it has one.
JsonValue read_parameter_cue(JsonValue subject, JsonFields& fields, Cue& cue, TimelineTable& table);

}  // namespace sori
