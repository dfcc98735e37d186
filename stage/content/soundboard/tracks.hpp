#pragma once

#include "stage/content/generator.hpp"

namespace sori::stage {

/// Three loops in C major and A minor.
void generate_tracks(const ContentFolder& folder);

}  // namespace sori::stage
