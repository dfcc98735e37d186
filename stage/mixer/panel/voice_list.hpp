#pragma once

#include "catalog.hpp"

namespace sori::panel {

/// Every voice that is alive: its state, how loud it is heard, or why it is not.
void draw_voices(Catalog& catalog);

}  // namespace sori::panel
