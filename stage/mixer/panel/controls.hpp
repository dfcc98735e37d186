#pragma once

#include "catalog.hpp"

namespace sori::panel {

/// What a game would set: parameters, switches, snapshots, scenes and playlists.
void draw_controls(Catalog& catalog);

}  // namespace sori::panel
